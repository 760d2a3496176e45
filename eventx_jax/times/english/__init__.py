"""The English `Grammar` of times."""

from eventx_jax.times.english.cues import is_as_of, is_planned
from eventx_jax.times.english.datelines import dateline
from eventx_jax.times.english.finding import mentions
from eventx_jax.times.english.grammar import leading_date, read

__all__ = ["dateline", "is_as_of", "is_planned", "leading_date", "mentions", "read"]
