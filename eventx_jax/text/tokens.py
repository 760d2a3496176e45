"""Tokenizers: folded text in, token ids and their offsets out."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Protocol, Self

import numpy as np
import tokenizers

from eventx_jax.text.folding import code_points, fold


class Tokens(NamedTuple):
    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


class Tokenizer(Protocol):
    size: int
    unknown_id: int
    mask_id: int  # what token dropout writes
    frame: tuple[list[int], list[int]]  # special tokens before and after each window

    def __call__(self, folded: str) -> Tokens: ...

    def save(self, folder: Path) -> None: ...

    @classmethod
    def load(cls, folder: Path) -> Self: ...


class CharacterTokenizer:
    """One token for each character that is not white space."""

    FILE = "vocabulary.json"
    unknown_id = mask_id = 0

    def __init__(self, characters: Iterable[str]) -> None:
        self.characters = list(characters)
        self.size = len(self.characters) + 1
        self.frame: tuple[list[int], list[int]] = [], []
        points = code_points("".join(self.characters))
        # The last entry stands for every higher code point.
        self._ids = np.zeros(int(points.max(initial=0)) + 2, np.int32)
        self._ids[points] = np.arange(1, self.size)

    @classmethod
    def fit(cls, texts: Iterable[str]) -> Self:
        return cls(sorted({character for text in texts for character in fold(text)[0]} - {" ", "\n"}))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(json.loads((folder / cls.FILE).read_bytes()))

    def save(self, folder: Path) -> None:
        (folder / self.FILE).write_text(json.dumps(self.characters, ensure_ascii=False), encoding="utf-8")

    def __call__(self, folded: str) -> Tokens:
        points = code_points(folded)
        starts = np.flatnonzero(points > ord(" "))
        return Tokens(self._ids.take(points[starts], mode="clip"), starts, starts + 1)


class PieceTokenizer:
    """A pretrained encoder's word pieces."""

    FILE = "tokenizer.json"

    def __init__(self, pieces: tokenizers.Tokenizer) -> None:
        self._pieces = pieces
        pieces.no_padding()
        pieces.no_truncation()
        pieces.encode_special_tokens = True  # a "[SEP]" in the user's text stays text
        self.size = pieces.get_vocab_size()
        self.unknown_id = self._special("[UNK]", "<unk>")
        self.mask_id = self._special("[MASK]", "<mask>")
        self.frame = [self._special("[CLS]", "<s>")], [self._special("[SEP]", "</s>")]
        if isinstance(pieces.normalizer, tokenizers.normalizers.BertNormalizer) and pieces.token_to_id("A") is None:
            pieces.normalizer.lowercase = True  # bert-base-chinese has no capitals, yet does not ask for this

    def _special(self, *spellings: str) -> int:
        for spelling in spellings:
            if (found := self._pieces.token_to_id(spelling)) is not None:
                return found
        raise ValueError(f"the vocabulary has none of {spellings}")

    def vocabulary(self) -> dict[str, int]:
        return self._pieces.get_vocab()

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(tokenizers.Tokenizer.from_file(str(folder / cls.FILE)))

    def save(self, folder: Path) -> None:
        self._pieces.save(str(folder / self.FILE), pretty=False)

    def __call__(self, folded: str) -> Tokens:
        encoding = self._pieces.encode(folded.replace("\n", " "), add_special_tokens=False)
        starts, ends = np.array(encoding.offsets, np.int64).reshape(-1, 2).T
        # A byte-level piece can include the space before its word, or be that space alone.
        starts = starts + (code_points(folded + " ")[starts] <= ord(" "))
        visible = starts < ends
        return Tokens(np.array(encoding.ids, np.int32)[visible], starts[visible], ends[visible])
