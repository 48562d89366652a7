"""The command regression-course."""
