import pytest

from eventx_jax.times.dates import parse_date


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Jan 2, 2024 3:04 p.m.", "2024-01-02T15:04:00"),
        ("Jan 2, 2024 12:30 a.m.", "2024-01-02T00:30:00"),
        ("2024-01-02 12:30 Amsterdam", "2024-01-02T12:30:00"),
        ("2024年1月2日 中午1:30", "2024-01-02T13:30:00"),
        ("2024年1月2日 中午11:30", "2024-01-02T11:30:00"),
        ("2024年1月2日 晚上12:30", "2024-01-02"),
        ("2024年01月02日08时30分", "2024-01-02T08:30:00"),
        ("Tue Jan 02 20:00:00 +0000 2024", "2024-01-02T20:00:00+00:00"),
        ("Tue, 02 Jan 2024 20:00:00 -0000", "2024-01-02T20:00:00+00:00"),
        ("20240102T200000Z", "2024-01-02T20:00:00+00:00"),
    ],
)
def test_the_time_of_day_and_utc_are_read(written, meant):
    assert parse_date(written).isoformat() == meant
