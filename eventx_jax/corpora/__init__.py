"""Find, download and split the data of a run."""

from eventx_jax.corpora.splits import Splits, load_splits

__all__ = ["Splits", "load_splits"]
