import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventx_jax import EventXError, read
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import Options, Source
from tests.files import zip_of

FIRE = "It O\ncaught B-Fire\nfire I-Fire\n. O\n\nAnn O\ndied B-Life:Die\n"
FOUND = [("It caught fire .", [("caught fire", "Fire")]), ("Ann died", [("died", "Life:Die")])]


def saved(tmp_path, content, name="a.txt"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return tmp_path / name


def found_in(documents):
    documents = list(documents)
    for document in documents:
        document.check()
    return [(each.text, [(one.trigger.text, one.type) for one in each.events]) for each in documents]


@pytest.mark.parametrize("name", ["a.txt", "a.tsv", "a.conll", "a.char.bmes", "eng.train", "train"])
def test_it_is_recognised_under_any_name(tmp_path, name):
    path = saved(tmp_path, FIRE, name)
    assert found_in(read(path)) == FOUND
    assert found_in(read(path, labelled=False)) == [(text, []) for text, _ in FOUND]


@pytest.mark.parametrize(
    "content",
    [
        FIRE.replace(" ", "\t"),
        FIRE.replace(" ", "   ").replace("\n", " \r\n"),
        FIRE.replace(" ", " NN B-NP "),
        FIRE.replace(" ", "\t").replace("\n\n", "\n\t\n\n").rstrip(),
        FIRE.encode("utf-16"),
        "word\ttag\n" + FIRE.replace(" ", "\t"),
        "# id = 1\n" + FIRE.replace("\n\n", "\n\nsid:2\n"),
        "-DOCSTART- -X- -X- O\n\n" + FIRE,
        "1 It O\n2 caught B-Fire\n3 fire I-Fire\n4 . O\n\n1 Ann O\n2 died B-Life:Die\n",
    ],
)
def test_layouts(tmp_path, content):
    assert found_in(read(saved(tmp_path, content))) == FOUND


@pytest.mark.parametrize(
    ("tags", "spans"),
    [
        ("B-x I-x B-x O I-y", [("a b", "x"), ("c", "x"), ("e", "y")]),
        ("I-x I-x I-y O I-y", [("a b", "x"), ("c", "y"), ("e", "y")]),
        ("B-x E-x S-x I-x O", [("a b", "x"), ("c", "x"), ("d", "x")]),
        ("B_x M_x L_x U_x O", [("a b c", "x"), ("d", "x")]),
        ("B-B-test I-B-test O B-test B-O", [("a b", "B-test"), ("d", "test"), ("e", "O")]),
        ("B-x|B-y I-y O B-p|q O", [("a", "x"), ("a b", "y"), ("d", "p|q")]),
        ("O B I O O", [("b c", None)]),
        ("O EVENT EVENT O O", [("b c", "EVENT")]),
        ("O Life:Die O Life:Die O B-test O", [("b", "Life:Die"), ("d", "Life:Die"), ("f", "B-test")]),
    ],
)
def test_schemes(tmp_path, tags, spans):
    content = "".join(f"{token} {tag}\n" for token, tag in zip("abcdefg", tags.split(), strict=False))
    assert found_in(read(saved(tmp_path, content)))[0][1] == spans


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("G|7|列|车| |2|0|\u3000|人|#", "G7列车 20\u3000人#"),
        ("列车|在|New|York|起火|，|20|人|受伤", "列车在New York起火，20人受伤"),
        ("He|left|北京|#|in|May", "He left 北京 # in May"),
    ],
)
def test_tokens_are_joined_as_their_language_is_written(tmp_path, tokens, text):
    assert found_in(read(saved(tmp_path, "".join(f"{each} O\n" for each in tokens.split("|"))))) == [(text, [])]


def test_docstart_lines_part_documents(tmp_path):
    path = saved(tmp_path, f"-DOCSTART- O\n\n{FIRE}-DOCSTART- O\n起 B-火\n火 I-火\n")
    assert found_in(read(path)) == [
        ("It caught fire .\nAnn died", [("caught fire", "Fire"), ("died", "Life:Die")]),
        ("起火", [("起火", "火")]),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [("Bob", "'Bob' has 1 column"), ("New York O", "'New York O' has 3 column"), ("Bob 0", "'0' is not a tag")],
)
def test_a_bad_line_costs_only_its_sentence(tmp_path, line, message):
    reader = Reader(Options(plain=True), Notes(keep_going=True))
    path = saved(tmp_path, f"{FIRE}\nThen O\n{line}\n\n{FIRE}")
    assert found_in(each.document for each in reader.records(path)) == FOUND * 2
    [bad] = reader.notes.bad
    assert bad.startswith(f"{path}, line 10: {message}")


def test_a_spreadsheets_quotes_are_not_part_of_a_token(tmp_path):
    path = saved(tmp_path, '""""\tO\n"fire"\t"B-Fire"\n","\tO\n"\tO\n')
    assert found_in(read(path)) == [('" fire , "', [("fire", "Fire")])]


def test_a_title_is_not_a_token_with_a_bare_tag(tmp_path):
    with pytest.raises(EventXError, match="line 1: 'Weekly report' has 1 column"):
        list(read(saved(tmp_path, "Weekly report\t\n\nIt\tO\nsank\tEVENT\nthere\tO\n.\tO\n")))


def test_other_columns_and_comments_are_counted(tmp_path):
    reader = Reader()
    list(reader.records(saved(tmp_path, "# id = 1\n" + FIRE.replace(" ", " NN B-NP "))))
    assert reader.notes.lost == {"columns beside the tokens and the tags": 2, "comments": 1}


@pytest.mark.parametrize(
    "text",
    [
        "Room B-12\nGate B-7\nHall E-3\n",
        "Ann O\nBob A\nCy O\nDi B\n",
        "Jackie O\n",
        "Jackie O\nfire kills\nferry sinks\n",
        "A fire broke out.\nThe tags were\nfire B-Fire\nout O\nand no more than that.\n",
    ],
)
def test_plain_text_stays_so(tmp_path, text):
    assert [each.text for each in read(saved(tmp_path, text), labelled=False)] == [text]


@pytest.mark.parametrize("name", ["a.txt", "a.tsv"])
def test_a_table_with_such_labels_stays_a_table(tmp_path, name):
    path = saved(tmp_path, "text\tlabel\n" + "仓库起火\tB-fire\n天晴\tO\n" * 9, name)
    assert [each.fields for each in read(path, labelled=False)] == [{"label": "B-fire"}, {"label": "O"}] * 9


@pytest.mark.parametrize("form", [None, "bio"])
@pytest.mark.parametrize("zipped", [False, True])
def test_a_folder_gives_its_columns_but_not_its_prose(tmp_path, zipped, form):
    files = {"a.txt": FIRE, "b.tsv": FIRE, "c.bio": FIRE, "notes.txt": "A fire.", "broken.txt.gz": "no"}
    for name, content in ({"all.zip": zip_of(files)} if zipped else files).items():
        saved(tmp_path, content, name)
    reader = Reader(Options(form=form))
    assert found_in(each.document for each in reader.records(tmp_path)) == FOUND * 3
    assert reader.notes.lost == {"files in a format that is not read here": 2}


def test_a_suffix_that_promises_columns_is_held_to_it(tmp_path):
    with pytest.raises(EventXError, match=r"a\.conll, line 1: '_' is not a tag"):
        list(read(saved(tmp_path, "1\tfire\t_\n2\tkills\t_\n", "a.conll")))


chunks = st.tuples(
    st.lists(st.text("ab火起🔥，'\u0301", min_size=1, max_size=3), min_size=1, max_size=3),
    st.sampled_from([None, "B-test", "Life:Die"]),
)


@given(st.lists(st.lists(chunks, min_size=1, max_size=5), min_size=1, max_size=3), st.booleans())
def test_each_span_is_at_its_own_tokens(sentences, with_ends):
    """A span is known by its characters and by how many come before it, since words repeat."""
    lines, expected, before = ["-DOCSTART- O"] * 2, [], ""
    for sentence in sentences:
        for tokens, label in sentence:
            prefixes = "B" + "I" * (len(tokens) - 1)
            if with_ends:
                prefixes = prefixes[:-1] + "E" if len(tokens) > 1 else "S"
            for token, prefix in zip(tokens, prefixes, strict=True):
                lines.append(f"{token} {prefix}-{label}" if label else f"{token} O")
            if label:
                expected.append((before, "".join(tokens), label))
            before += "".join(tokens)
        lines.append("")
    reader = Reader(Options(form="bio"))
    source = Source("a", lambda: io.BytesIO("\n".join(lines).encode()), reader.options, reader.notes)
    [(_, document)] = reader.source_records([source])
    document.check()
    assert expected == [
        ("".join(document.text[: each.trigger.start].split()), each.trigger.text.replace(" ", ""), each.type)
        for each in document.events
    ]
