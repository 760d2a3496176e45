"""A report's date, and the values of the times that it tells of."""
