"""Made-up data, tables, images and photos."""
