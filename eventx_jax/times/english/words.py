"""The words that English time phrases are made of, in lower case."""

from eventx_jax.times.readings import Point, Run, Side, Unit
from eventx_jax.times.rules import any_of

MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = {name[:length]: month for month, name in enumerate(MONTH_NAMES.split(), 1) for length in (3, None)}
MONTHS["sept"] = 9
WEEKDAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
WEEKDAYS = {name[:length]: (day, day) for day, name in enumerate(WEEKDAY_NAMES) for length in (3, None)}
WEEKDAYS |= {"tues": (1, 1), "weds": (2, 2), "thur": (3, 3), "thurs": (3, 3), "weekend": (5, 6)}
# North of the equator. Winter lies in two years.
SEASONS: dict[str, Run] = {"spring": (3, 5), "summer": (6, 8), "autumn": (9, 11), "fall": (9, 11)}
UNITS: dict[str, Unit] = {"year": "year", "month": "month", "week": "week", "day": "day"}

DAY_STEPS = {"today": 0, "yesterday": -1, "day before yesterday": -2, "tomorrow": 1, "day after tomorrow": 2}
STEPS = {"last": -1, "this": 0, "next": 1, "coming": 1}  # before "week", "month" or "year"
SIDES: dict[str, Side] = {"last": "last", "past": "last", "this": "this", "next": "next", "coming": "next"}
# These count from the last date in the text.
TEXT_STEPS = {"that": 0, "same": 0, "previous": -1, "preceding": -1, "prior": -1, "following": 1, "the next": 1}
DIRECTIONS = {"earlier": -1, "before": -1, "prior": -1, "previously": -1, "later": 1, "after": 1, "afterwards": 1}

# Each word's first and last hour. From 24 up, it is after midnight.
PARTS_OF_DAY: dict[str, Run] = {
    word: hours
    for words, hours in {
        "early hours,small hours,wee hours,predawn,pre-dawn,before dawn": (0, 5), "dawn,daybreak,sunrise": (5, 7),
        "morning": (0, 11), "lunchtime": (12, 13), "afternoon": (12, 17), "dusk,sunset,nightfall": (17, 20),
        "evening": (17, 23), "night,nighttime": (18, 23), "overnight": (18, 29),
    }.items()
    for word in words.split(",")
}  # fmt: skip
STAGES = {
    word: stage
    for words, stage in {"early beginning start": "early", "mid middle": "mid", "late end": "late"}.items()
    for word in words.split()
}
STAGES_OF_DECADE: dict[str | None, Run] = {"early": (0, 3), "mid": (3, 6), "late": (6, 9), None: (0, 9)}
STAGES_OF_YEAR: dict[str, Run] = {"early": (1, 4), "mid": (5, 8), "late": (9, 12)}
STAGES_OF_MONTH: dict[str, Run] = {"early": (1, 10), "mid": (11, 20), "late": (21, 31)}
STAGES_OF_DAY: dict[str, Run] = {"early": (0, 8), "mid": (11, 13), "late": (16, 23)}

ORDINAL_NAMES = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
ORDINALS = {name: day for day, name in enumerate(ORDINAL_NAMES.split(), 1)}
ORDINALS |= {f"twenty-{name}": 20 + day for name, day in ORDINALS.items() if day < 10}
ORDINALS |= {"thirtieth": 30, "thirty-first": 31}

# Without their apostrophes and stops. A day that differs between countries, as Independence Day does, is left out.
HOLIDAYS = {
    name: Point(months=(month, month), days=(day, day))
    for names, (month, day) in {
        "new years day,new years": (1, 1), "australia day": (1, 26), "valentines day": (2, 14),
        "international womens day": (3, 8), "st patricks day": (3, 17), "april fools day": (4, 1), "anzac day": (4, 25),
        "may day": (5, 1), "juneteenth": (6, 19), "canada day": (7, 1), "bastille day": (7, 14), "halloween": (10, 31),
        "armistice day,remembrance day,veterans day": (11, 11), "christmas eve": (12, 24),
        "christmas day,christmas": (12, 25), "boxing day": (12, 26), "new years eve,hogmanay": (12, 31),
    }.items()
    for name in names.split(",")
} | {
    name: Point(after_easter=days)
    for name, days in {
        "ash wednesday": -46, "palm sunday": -7, "maundy thursday": -3, "good friday": -2, "easter saturday": -1,
        "easter sunday": 0, "easter day": 0, "easter": 0, "easter monday": 1,
    }.items()
}  # fmt: skip

# The one date that is a name in every newsroom: 9/11, or the Sept. 11 attacks
NINE_ELEVEN = r"9 ?[/-] ?11|sept(?:ember|\.)? 11(?:th)? (?:terror(?:ist)? )?attacks"

MONTH = rf"(?:{any_of(MONTHS)})\b"
WEEKDAY = rf"(?:{any_of(WEEKDAYS)})\b"
SEASON = rf"(?:{any_of(SEASONS)})\b"
UNIT = "(?:year|month|week|day)"
PART_OF_DAY = rf"(?:{any_of(PARTS_OF_DAY)})\b"
DAY_NUMBER = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b(?![:.,]\d\d\d?\b)"  # 3 or 3rd, but not that of 3:30 or 3,000
YEAR = r"(?:1[5-9]|2[01])\d\d\b"
HEDGE = (
    r"(?:around|about|approximately|approx|roughly|nearly|almost|some|sometime|just|shortly|soon|exactly|precisely|only"
    r"|barely|very|more than|less than|at least)\b"
)
ZONE_NAMES = "gmt utc bst cet cest eet eest msk ist pkt wib sgt hkt pht jst kst sast wat eat et ct mt pt hst akst akdt"
# local time, GMT+2, EDT, AEST
NAMED_ZONE = rf"(?:local time|(?:{any_of(ZONE_NAMES.split())}|(?:[ecmp]|a[ecw]|nz)[sd]t)(?:[+-]\d\d?(?::?\d\d?)?)?)\b"
# Those, or Central Standard Time, or Tongan time
ZONE = (
    rf"(?:{NAMED_ZONE}|(?:(?!(?:on|at|in|by|the|that|this|\w+day)\b)[a-z.]{{2,12}} ){{1,3}}?time\b|local\b|eastern\b)"
)
