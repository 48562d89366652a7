"""Exercises that name the mistake. Each lesson's module is a table of its exercises."""

from helpers.exercises.feedback import check
from helpers.exercises.hints import hint, solution

__all__ = ["check", "hint", "solution"]
