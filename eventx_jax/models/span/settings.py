"""Its settings, with their defaults and limits."""

from typing import Annotated

from msgspec import Meta

from eventx_jax.settings import Amount, EvenSize, KindSettings, Share, Size, WindowSize


class SpanSettings(KindSettings, frozen=True, tag="span"):
    model_class = "eventx_jax.models.span.model:SpanModel"

    encoder: str = "auto"  # a Hugging Face name or a local folder; "auto" picks one for the data's language
    window: WindowSize = 256
    frozen_share: Annotated[float, Meta(ge=0, le=1)] = 0.34  # of a BERT's layers, from the bottom
    head_size: Size = 256
    boundary_size: EvenSize = 64
    context_size: Annotated[int, Meta(ge=0, multiple_of=8)] = 0  # of the head that reads cues to attributes; 0 for none
    splits_events: bool = False  # learn to tell apart the events of one type on one trigger, if the data has them
    encoder_dropout: Share = 0.1
    dropout: Share = 0.2
    token_dropout: Share = 0.1
    relation_weight: Amount = 0.5
    attribute_weight: Amount = 1.0
