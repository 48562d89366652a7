"""The exercises, with one file for each lesson. exercise.py says what an exercise holds."""
