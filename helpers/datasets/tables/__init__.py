"""From a CSV file or a spreadsheet to columns of numbers."""
