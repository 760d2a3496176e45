"""The words that Chinese time phrases are made of, in simplified characters."""

from eventx_jax.times.readings import Point, Run

N = "[0-9〇○零一二三四五六七八九十两廿]"  # a character of a number

YEAR_STEPS = {"今年": 0, "本年度": 0, "本年": 0, "去年": -1, "前年": -2, "明年": 1, "后年": 2}
STEPS = {"上上": -2, "上": -1, "本": 0, "这": 0, "下": 1}  # before 月 or 周
DAY_STEPS = {"今": 0, "昨": -1, "前": -2, "大前": -3, "明": 1, "后": 2}  # before 天 or 晚
# These count from the last date in the text.
TEXT_DAY_STEPS = {"当": 0, "同": 0, "同一": 0, "次": 1, "翌": 1, "第二": 1, "前一": -1, "此前一": -1}
TEXT_YEAR_STEPS = {"同年": 0, "次年": 1, "翌年": 1}

WEEKDAYS = {name: (day, day) for day, name in enumerate("一二三四五六日")} | {"天": (6, 6), "末": (5, 6)}
PARTS_OF_YEAR: dict[str, Run] = {
    "上半年": (1, 6), "下半年": (7, 12), "一季度": (1, 3), "二季度": (4, 6), "三季度": (7, 9), "四季度": (10, 12),
    "春": (3, 5), "夏": (6, 8), "秋": (9, 11), "初": (1, 2), "底": (11, 12), "末": (11, 12),
}  # fmt: skip
PARTS_OF_MONTH: dict[str, Run] = {
    "上旬": (1, 10), "中旬": (11, 20), "下旬": (21, 31), "初": (1, 10), "底": (21, 31), "末": (21, 31),
}  # fmt: skip
# Each word's first and last hour.
PARTS_OF_DAY: dict[str, Run] = {
    word: hours
    for words, hours in {
        "凌晨": (0, 4), "清晨 黎明 拂晓": (5, 7), "早晨 早上 早间 一早 早 晨": (6, 9), "上午": (7, 11),
        "中午 正午": (12, 13), "午 午间": (12, 17), "下午 午后": (13, 17), "傍晚 黄昏": (17, 18), "白天": (6, 17),
        "晚上 晚间 晚 夜晚 夜间 夜里 夜": (18, 23), "深夜 半夜 午夜": (22, 23),
    }.items()
    for word in words.split()
}  # fmt: skip

LUNAR_MONTHS = {"正": 1, "冬": 11, "腊": 12}
FESTIVALS = {
    name: Point(months=(month, month), days=(day, day), lunar=lunar)
    for lunar, days in {
        True: {"除夕 大年三十 年三十": (1, 0), "春节": (1, 1), "元宵": (1, 15), "端午": (5, 5), "七夕": (7, 7),
               "中秋": (8, 15), "重阳": (9, 9), "腊八": (12, 8)},
        False: {"元旦": (1, 1), "情人节": (2, 14), "妇女节": (3, 8), "植树节": (3, 12), "劳动节 五一": (5, 1),
                "儿童节 六一": (6, 1), "七一": (7, 1), "国庆": (10, 1), "平安夜": (12, 24), "圣诞": (12, 25)},
    }.items()
    for names, (month, day) in days.items()
    for name in names.split()
} | {name: Point(solar_term=name) for name in ("清明", "冬至")}  # fmt: skip
