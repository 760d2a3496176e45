"""Its settings, with their defaults and limits."""

from typing import Annotated

from msgspec import Meta

from eventx_jax.settings import KindSettings, Share, Size, WindowSize


class IncidentSettings(KindSettings, frozen=True, tag="incidents"):
    model_class = "eventx_jax.models.incidents.model:IncidentModel"
    finds_incidents = True

    encoder: str = "auto"  # a model's folder, or a Hugging Face name; "auto" picks one for the data's language
    window: WindowSize = 768  # or as many tokens as the encoder reads, if that is fewer
    frozen_share: Annotated[float, Meta(ge=0, le=1)] = 0.34  # of a BERT's layers, from the bottom
    frozen_tables: bool = True  # the compact encoder's embeddings
    tokens_for_a_slot: Size = 12  # in training, the linker is shown one span for so many tokens
    reads_tense: bool = False  # it learns which incidents are told as the day's news, with no time named
    head_size: Annotated[int, Meta(ge=8, multiple_of=8)] = 128
    linker_layers: Size = 2
    encoder_dropout: Share = 0.1
    dropout: Share = 0.1
    token_dropout: Share = 0.05
