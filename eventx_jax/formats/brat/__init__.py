"""brat's standoff format: a .txt and an .ann for each document."""
