"""What the PyTorch peers share."""

from collections.abc import Sequence, Sized
from functools import cache
from typing import Any

import numpy as np
import torch
from torch import Tensor

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def autocast(precision: str) -> Any:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=precision == "bfloat16")


def buckets(windows: Sequence[Sized], rows: int | None = None, tokens: int | None = None) -> list[list[int]]:
    """Batches of windows of like length, each of so many rows or so many padded tokens, in random order."""
    order = sorted(range(len(windows)), key=lambda number: -len(windows[number]))
    batches, start = [], 0
    while start < len(order):
        size = rows or max((tokens or 0) // len(windows[order[start]]), 1)
        batches.append(order[start : start + size])
        start += size
    return [batches[index] for index in np.random.default_rng(0).permutation(len(batches))]


@cache
@torch.inference_mode(False)
def _angles(tokens: int, half: int) -> tuple[Tensor, Tensor]:
    angles = torch.arange(tokens, device=DEVICE)[:, None] * 10000.0 ** (-torch.arange(half, device=DEVICE) / half)
    return angles.cos(), angles.sin()


def rotate(states: Tensor) -> Tensor:
    first, second = states.chunk(2, -1)
    cos, sin = _angles(*first.shape[-2:])
    return torch.cat([first * cos - second * sin, first * sin + second * cos], -1)
