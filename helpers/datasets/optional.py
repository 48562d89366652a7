"""Libraries that only one feature needs. A browser may lack them, and the rest must still work."""

from importlib import import_module
from types import ModuleType

from helpers.errors import InputError

ABSENT = "This needs the Python package {name}, which is not installed here."


def library(name: str) -> ModuleType:
    """Import it now, or say that it is absent."""
    try:
        return import_module(name)
    except ImportError:
        raise InputError(ABSENT.format(name=name)) from None
