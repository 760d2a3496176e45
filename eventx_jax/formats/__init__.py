"""Files to documents, and back."""

from eventx_jax.formats.reading import read

__all__ = ["read"]
