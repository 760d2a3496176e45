"""The encoders that a span model can have. To add one, name its shape here."""

from eventx_jax.layers.encoders.bert import BertShape
from eventx_jax.layers.encoders.compact import CompactPiecesShape, CompactShape

AnyShape = BertShape | CompactShape | CompactPiecesShape
