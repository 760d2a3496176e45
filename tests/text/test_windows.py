import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import ByteLevelBPETokenizer, Tokenizer

from eventx_jax.layers.encoders.huggingface import load_encoder
from eventx_jax.text.batches import pack, to_batch
from eventx_jax.text.folding import fold
from eventx_jax.text.tokens import CharacterTokenizer, PieceTokenizer
from eventx_jax.text.windows import Windower
from tests.samples import AWKWARD, awkward_texts

CHARACTERS = CharacterTokenizer.fit([AWKWARD])


@pytest.fixture(scope="module", params=["characters", "word pieces", "bytes"])
def tokenizer(request, encoder):
    if request.param == "bytes":
        pairs = ByteLevelBPETokenizer()
        pairs.train_from_iterator(
            ["a Z9 aa a Z9"], special_tokens=["<s>", "</s>", "<unk>", "<mask>"], show_progress=False
        )
        return PieceTokenizer(Tokenizer.from_str(pairs.to_str()))
    return CHARACTERS if request.param == "characters" else load_encoder(str(encoder))[1]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("３０℃下㈱", "30°C下(株)"),
        ("倉庫發生爆炸", "仓库发生爆炸"),
        ("The  bridge\r\n  ﬁre", "The bridge fire"),
        ("标题\r\n \r\n正文", "标题\n正文"),
        ("\ufeff起\u200b火，“好”", '起火，"好"'),
    ],
)
def test_folding(typed, plain):
    assert fold(typed)[0] == plain


@given(awkward_texts)
def test_each_folded_character_comes_from_its_origin(text):
    folded, origins = fold(text)
    assert (np.diff(origins) >= 0).all()
    for character, origin in zip(folded, origins, strict=True):
        assert character.isspace() or character in fold(text[origin])[0]


@given(text=awkward_texts, joins=st.booleans(), seed=st.none() | st.integers(0, 9))
def test_windows_fit_and_own_each_token_once(tokenizer, text, joins, seed):
    windows = Windower(tokenizer, 16, joins)(text, None if seed is None else np.random.default_rng(seed))
    folded, origins = fold(text)
    owned = set()
    for window in windows:
        assert 0 < len(window) <= 16
        for start, end in zip(window.starts.tolist(), window.ends.tolist(), strict=True):
            assert 0 <= start <= end <= len(text)
            assert start == end or text[start:end].strip() == text[start:end]
            owned |= {start} if start < end and start in window.owns else set()
    assert owned == set(origins[tokenizer(folded).starts].tolist())
    assert [offset for window in windows for offset in window.owns] == list(range(len(text) if windows else 0))


def parts(text, size=40, joins=False):
    return [window.span(0, len(window) - 1).text for window in Windower(CHARACTERS, size, joins)(text)]


def test_sentences_end_at_stops_and_blank_lines_but_not_at_wraps():
    assert parts("标题\n\n发生6.1级\n地震。啊？！好") == ["标题", "发生6.1级\n地震。", "啊？！", "好"]
    assert parts("Mr. Li of the U.S. Army fell. He rose.") == ["Mr. Li of the U.S. Army fell.", "He rose."]


def test_whole_sentences_share_a_window():
    assert parts("仓库起火起火。" * 3, size=16, joins=True) == ["仓库起火起火。" * 2, "仓库起火起火。"]


def test_a_token_in_a_long_sentence_has_context_on_both_sides():
    for window in Windower(CHARACTERS, 16, joins_sentences=False)("啊" * 101):
        assert window.owns.start == 0 or window.owns.start - window.starts[0] >= 4
        assert window.owns.stop == 101 or window.ends[-1] - window.owns.stop >= 4


def test_a_special_token_in_the_text_stays_text(encoder):
    tokenizer = load_encoder(str(encoder))[1]
    assert tokenizer.frame[1][0] not in tokenizer("起火[SEP]受伤").ids


@given(st.lists(st.integers(1, 16), max_size=40), st.none() | st.integers(0, 9))
def test_packing_places_each_window_once(lengths, seed):
    windows = [Windower(CHARACTERS, 16, joins_sentences=False)("火" * length)[0] for length in lengths]
    rows = pack(windows, 16, None if seed is None else np.random.default_rng(seed))
    batch = to_batch(windows, rows, (len(rows), 16))
    assert sorted(place.window for place in batch.places) == list(range(len(windows)))
    assert batch.inputs.is_text.sum() == sum(lengths)
    assert (batch.inputs.is_text.sum(1) <= 8).sum() <= 1


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_blank_line_ends_a_paragraph_and_one_break_does_not(line_end):
    assert fold("a\nb\n\nc".replace("\n", line_end))[0] == "a b\nc"
