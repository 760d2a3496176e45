"""Its settings, with their defaults and limits."""

from typing import Literal

from eventx_jax.settings import Amount, EvenSize, KindSettings, Share, Size, WindowSize


class MatchSettings(KindSettings, frozen=True, tag="match"):
    """Wang and Ren's model."""

    model_class = "eventx_jax.models.match.model:MatchModel"

    window: WindowSize = 128
    embedding_size: Size = 300
    hidden_size: EvenSize = 256  # filters of each convolution; the two LSTM directions together
    attention_size: EvenSize = 64
    match_size: EvenSize = 128
    dilation: Size = 1
    trigger_tags: Literal["bio", "binary"] = "bio"
    trigger_crf: bool = True
    initializer: Literal["scaled", "standard_normal"] = "scaled"
    rotary: bool = True
    legal_paths: bool = True
    dropout: Share = 0.5
    token_dropout: Share = 0.15
    threshold: Share = 0.6
    trigger_weight: Amount = 1.0
    argument_weight: Amount = 1.0
