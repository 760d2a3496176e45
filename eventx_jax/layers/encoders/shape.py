"""What an encoder declares of itself."""

from typing import ClassVar, NamedTuple

import flax.linen as nn
from jax.typing import DTypeLike
from msgspec import Struct

from eventx_jax.text.tokens import Tokenizer


class Pace(NamedTuple):
    """How a model is trained when its config does not say."""

    encoder_rate: float
    tokens: int  # over all epochs
    fewest_epochs: int
    most_epochs: int


SMALL_MODEL_PACE = Pace(2e-3, 5_000_000, 5, 60)


class EncoderShape(Struct, frozen=True, tag_field="kind"):
    """An encoder's sizes, as model.json stores them. Its module maps ids, segments and positions to states."""

    tokenizer_class: ClassVar[type[Tokenizer]]
    pace: ClassVar[Pace]
    batch_tokens: ClassVar[int]  # in extraction on a CPU
    fewest_rows: ClassVar[int] = 1
    stored_as: ClassVar[str] = "float32"

    def module(self, dropout: float, dtype: DTypeLike) -> nn.Module:
        raise NotImplementedError

    def most_tokens(self) -> int | None:
        return None

    def depth(self, name: str) -> int:
        """How many layers below the top this weight lies. Deeper ones learn more slowly."""
        return 0

    def is_frozen(self, name: str, frozen_share: float) -> bool:
        return False
