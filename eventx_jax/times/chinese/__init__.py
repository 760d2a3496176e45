"""The Chinese `Grammar` of times."""

from eventx_jax.times.chinese.cues import dateline, is_as_of, is_planned, mentions
from eventx_jax.times.chinese.grammar import leading_date, read

__all__ = ["dateline", "is_as_of", "is_planned", "leading_date", "mentions", "read"]
