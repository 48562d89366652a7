"""From columns to features: which columns are of use, and categories as one-hot columns."""

import re
from typing import Any

import numpy as np
import pandas as pd

from helpers.models.inputs import Array

Columns = dict[str, list[str]]  # each column's categories, sorted. A column of numbers has none.

MANY_CATEGORIES = 50
IDENTIFIER = re.compile(r"(?i:(.*[\W_])?id|id[\W_].*|index|unnamed: \d+)|.*[a-z](Id|ID)")
SERIAL = re.compile(r"(.*[\W_])?(no|nr|number|key|code)\.?|#|.*(번호|番号|编号)|순번|연번", re.I)
DATE = re.compile(
    r"(\d{1,4}[-/.년年] ?\d\d?[-/.월月] ?\d{1,4}|(19|20)\d\d[-/.]\d\d?|\d\d?[-/.](19|20)\d\d"
    r"|(\d\d?\W{1,2}[^\W\d]{3,9}|[^\W\d]{3,9}\W\d\d?)\W{1,2}(19|20)?\d\d|\d\d?:\d\d)([\sT:.일日].*)?"
)


def feature_names(columns: Columns) -> list[str]:
    return [
        feature
        for name, categories in columns.items()
        for feature in ([f"{name}={each}" for each in categories[1:]] if categories else [name])
    ]


def one_hot(values: list[Any]) -> Array:
    """X, from arrays of numbers and Categoricals. The first category is the one of all zeros."""
    features = []
    for each in values:
        is_text = isinstance(each, pd.Categorical)
        features += [each.codes == k for k in range(1, len(each.categories))] if is_text else [each]
    return np.array(features, dtype=float).T


def is_identifier(name: str, values: Array, may_count_rows: bool) -> bool:
    """By its name, or by going up in ones. Years do that too, and are no identifier."""
    if (values % 1).any():
        return False
    counts_up = len(values) >= 10 and (np.diff(values) == 1).all() and not 1500 < values[0] < 2100
    is_serial = SERIAL.fullmatch(name) and len(np.unique(values)) == len(values)
    return bool(IDENTIFIER.fullmatch(name) or is_serial or (counts_up and may_count_rows))


def are_dates(values: Any) -> bool:
    """As text, or as numbers such as 20200115, 202001 and 2020.01."""
    if isinstance(values, pd.Categorical):
        texts = values.categories[:50]
        return sum(bool(DATE.fullmatch(text)) for text in texts) > 0.8 * len(texts)
    for digits in (values[:1000], values[:1000] * 100 + 1, (values[:1000] * 1e4).round(4) + 1):
        year, month, day = digits // 10_000, digits // 100 % 100, digits % 100
        is_date = (abs(year - 2000) <= 100) & (abs(month - 6.5) < 6) & (abs(day - 16) <= 15)
        if (is_date & (day % 1 == 0)).all():
            return True
    return False
