"""Its settings, with their defaults and limits."""

from typing import Annotated, Literal

from msgspec import Meta

from eventx_jax.settings import Amount, Count, KindSettings, Size


class NounSettings(KindSettings, frozen=True, tag="nouns"):
    """Jeong and Myaeng's classifier. It uses none of the `train` settings."""

    model_class = "eventx_jax.models.nouns.model:NounModel"

    depth: Count = 8  # of the WordNet classes used; the root is at 1
    features: Size = 30_000  # how many the selection keeps
    ranking: Literal["signed", "absolute"] = "absolute"  # signed, as in the paper, drops the evidence against an event
    weighting: Amount = 0.0  # a feature's value is its KL weight to this power
    without: str = ""  # feature types to leave out, with commas between them
    regularization: Annotated[float, Meta(gt=0)] = 8.0  # the inverse of scikit-learn's C
    iterations: Size = 200
