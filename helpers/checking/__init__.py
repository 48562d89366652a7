"""The engine behind check, hint and solution."""
