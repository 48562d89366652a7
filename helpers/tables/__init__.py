"""Regression on a learner's own CSV, TSV or xlsx file (lesson 06)."""

from helpers.tables.columns import read_table
from helpers.tables.fitting import fit_table

__all__ = ["fit_table", "read_table"]
