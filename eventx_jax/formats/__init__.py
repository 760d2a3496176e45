"""Files to documents, and back."""

from eventx_jax.formats.files import read

__all__ = ["read"]
