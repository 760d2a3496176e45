import pytest

from eventx_jax import Document
from eventx_jax.times.datelines import report_date


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("中新网青河2025年3月5日电 仓库起火。", "2025-03-05"),
        ("仓库起火\n\n中新网12月14日电(记者 王青)", "--12-14"),
        ("新华社青河２月２９日专电", "--02-29"),
        ("中新社青河十月八日電", "--10-08"),
        ("青河网7月27日消息：仓库起火。", "--07-27"),
        ("12月14日电力中断。", None),
        ("据路透社12月14日消息，仓库起火。", None),
        ("中新网2月30日电", None),
        ("仓库起火。" * 100 + "中新网12月14日电", None),
    ],
)
def test_a_dateline(text, expected):
    assert report_date(Document(text=text)) == expected


def test_the_record_comes_first_if_its_date_is_clear():
    text = "中新网12月14日电"
    assert report_date(Document(text=text, fields={"date": "2023-12-14T18:30:00Z"})) == "2023-12-15"
    assert report_date(Document(text=text, fields={"date": "01/02/2024"})) == "--12-14"
