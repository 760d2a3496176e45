import pytest

from eventx_jax.text.language import language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("CCTV报道，Boeing 737坠毁。", "chinese"),
        ("倉庫發生爆炸", "chinese"),
        ("The bridge in 北京 collapsed.", "english"),
        ("Die Brücke stürzte ein.", "other"),
        ("東京都内の倉庫で火災が発生した", "other"),
        ("창고에서 불이 났다", "other"),
    ],
)
def test_language_of(text, language):
    assert language_of([text]) == language
