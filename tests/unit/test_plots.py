"""The still figures, given a learner's own data."""

import numpy as np
import pandas as pd
import pytest

from helpers import LogisticRegression, make_labels, plots

X, Y = make_labels([2, -1])


def test_regions_match_columns_by_name():
    table = pd.DataFrame(X, columns=["a", "b"])
    boundaries = []
    for trained_on in (table, table[["b", "a"]]):
        figure, _ = plots.regions.__wrapped__(LogisticRegression().fit(trained_on, Y), table, Y)
        boundaries.append(figure.axes[0].collections[1].get_paths()[0].vertices)
    assert np.allclose(*boundaries, atol=1e-4)


def test_no_class_is_left_out_in_silence():
    with pytest.raises(ValueError, match="must be 0 or 1"):
        plots.classes(X, Y + 1, np.ones(2), 0)


def test_a_curve_can_be_a_column_of_a_table():
    column = pd.Series([5, 6, 7], index=[2020, 2021, 2022])
    _, alt = plots.curves.__wrapped__(column.index, {"sales": column}, "year", "sales")
    assert "starts at 5" in alt


@pytest.mark.parametrize("white", [1.0, 255.0, np.uint8(255)])
def test_a_grey_image_is_as_bright_on_either_scale(white):
    figure, _ = plots.gallery.__wrapped__([np.full((2, 2), white)], ["white"])
    assert figure.axes[0].images[0].norm(white) == 1
