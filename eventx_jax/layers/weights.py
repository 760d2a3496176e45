"""Weights are stored flat, by path; Linen wants them nested."""

from collections.abc import Mapping
from typing import Any

from flax.traverse_util import flatten_dict, unflatten_dict
from jax import Array

Weights = dict[str, Array]  # by slash-separated path


def flat(variables: Mapping[str, Any]) -> Weights:
    return flatten_dict(variables["params"], sep="/")


def nested(weights: Weights) -> dict[str, Any]:
    return {"params": unflatten_dict(weights, sep="/")}
