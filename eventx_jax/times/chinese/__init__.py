"""The Chinese grammar of times. Another language needs these same names."""

from eventx_jax.times.chinese.cues import AS_OF, DATELINE, MENTION, PLANNED_AFTER, PLANNED_BEFORE
from eventx_jax.times.chinese.grammar import read

__all__ = ["AS_OF", "DATELINE", "MENTION", "PLANNED_AFTER", "PLANNED_BEFORE", "read"]
