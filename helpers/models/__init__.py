"""The mathematics, on NumPy alone.

To follow a `fit`, read two files: the model's own, such as linear.py, and descent.py. The files
whose names start with speed_ change no result, so you can pass over them.
"""
