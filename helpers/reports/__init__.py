"""Fit, judge and predict in one call, for tables and for images."""
