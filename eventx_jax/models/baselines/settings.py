"""Its settings, with their defaults and limits."""

from typing import Literal

from eventx_jax.settings import EvenSize, KindSettings, Share, Size, WindowSize


class BaselineSettings(KindSettings, frozen=True, tag="baseline"):
    """The three models that Wang and Ren compare theirs with."""

    model_class = "eventx_jax.models.baselines.model:BaselineModel"

    kind: Literal["hnn", "dmcnn", "jrnn"] = "hnn"
    window: WindowSize = 128
    embedding_size: Size = 300
    hidden_size: EvenSize = 256
    trigger_crf: bool = True  # JRNN has its memory instead
    dropout: Share = 0.5
    token_dropout: Share = 0.15
