"""The incident model: it finds candidate spans, and then decides over the whole document which belong together."""
