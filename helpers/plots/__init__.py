"""The figures of the lessons. Each function draws one and shows it."""
