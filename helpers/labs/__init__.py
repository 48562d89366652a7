"""Pictures that follow sliders. lab.py is the mechanism; the other modules are the labs."""
