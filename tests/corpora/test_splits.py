import pytest

from eventx_jax import Document, EventXError
from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from tests.samples import event, write_jsonl


def documents(numbers):
    return [Document(text=f"{number}号起火", events=[event(f"{number}号起火", "起火")]) for number in numbers]


def test_dev_is_split_off_whatever_the_order_and_copies_stay_together(tmp_path):
    forward = load_splits(DataSettings(path=str(write_jsonl(tmp_path / "a.jsonl", documents(range(30)) * 2))))
    backward = load_splits(DataSettings(path=str(write_jsonl(tmp_path / "b.jsonl", documents(range(30))[::-1]))))
    assert (len(forward.train), len(forward.dev), forward.test) == (54, 6, [])
    assert {each.text for each in forward.dev} == {each.text for each in backward.dev}


def test_a_folder_gives_its_splits_and_held_out_texts_do_not_train(tmp_path):
    for name, numbers in (("train", [1, 2, 3, "４"]), ("valid", [3]), ("test", [4])):
        write_jsonl(tmp_path / f"{name}.jsonl", documents(numbers))
    assert load_splits(DataSettings(path=str(tmp_path)))[:3] == (documents([1, 2]), documents([3]), documents([4]))


def test_a_test_file_is_never_taken_for_training(tmp_path):
    write_jsonl(tmp_path / "labelled.jsonl", documents(range(20)))
    write_jsonl(tmp_path / "test.jsonl", documents([99]))
    with pytest.raises(EventXError, match="nothing named train"):
        load_splits(DataSettings(path=str(tmp_path)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (documents([1, 2]), "share of 0.1 of 2 documents leaves dev without events"),
        ([Document(text="好")], "nothing to train on"),
    ],
)
def test_an_empty_split_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(EventXError, match=message):
        load_splits(DataSettings(path=str(write_jsonl(tmp_path / "a.jsonl", content))))


def test_timebanks_folds_share_no_document(data):
    folds = [load_splits(DataSettings(corpus="timebank", fold=fold)) for fold in range(6)]
    assert [len(each.test) for each in folds] == [0, 37, 37, 37, 36, 36]
    assert len({document.id for each in folds for document in each.test}) == 183
    assert all(
        len({one.id for one in each.train + each.held_out()}) == len(each.train + each.held_out()) for each in folds
    )


def test_splits_may_have_a_word_after_their_names(tmp_path):
    for name, numbers in (("train", [1, 2]), ("dev", [3]), ("test", [4])):
        write_jsonl(tmp_path / f"{name}.oneie.json", documents(numbers))
    assert load_splits(DataSettings(path=str(tmp_path)))[:3] == (documents([1, 2]), documents([3]), documents([4]))


def test_columns_in_txt_files_are_splits_and_prose_is_not(tmp_path):
    def texts():
        return [[each.text for each in split] for split in load_splits(DataSettings(path=str(tmp_path)))[:3]]

    for name, place in (("train", "Mill"), ("valid", "Barn"), ("test", "Shop")):
        (tmp_path / f"{name}.txt").write_text(f"The O\n{place} O\nburned B-Fire\n. O\n")
    assert texts() == [["The Mill burned ."], ["The Barn burned ."], ["The Shop burned ."]]
    (tmp_path / "test.txt").write_text("Remember to ask for the test set.\n")
    assert texts() == [["The Mill burned ."], ["The Barn burned ."], []]
