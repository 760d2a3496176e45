"""The builder of the shipped gazetteer."""
