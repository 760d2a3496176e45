"""The formats in which research data sets are shared."""
