import pytest

from benchmarks.merging import measure
from tests.merging.reports import FOSHAN, LINXIA, document, groups, incident, quake, report

DAY = "2024-03-05"


def fire(name, text, **fields):
    return report(name, DAY, text, "fire", "火", **{"date": DAY, **FOSHAN} | fields)


MILL = fire("a", "佛山市金田镇永丰纺织厂仓库起火，浓烟数里可见。", place="佛山市金田镇永丰纺织厂仓库")
FLAT = fire("b", "佛山市翠湖花园小区住宅楼失火，居民已被疏散。", place="佛山市翠湖花园小区住宅楼")


def test_two_fires_in_one_city_on_one_day_stay_apart():
    again = fire("c", "永丰纺织厂的大火已被扑灭。", place="永丰纺织厂")
    assert groups(MILL, FLAT, again) == ["ac", "b"]


def test_a_report_that_fits_two_incidents_joins_neither():
    mill = fire("a", "永丰纺织厂仓库起火。", place="永丰纺织厂仓库", dead=3, county="南海")
    flat = fire("b", "翠湖花园住宅楼失火。", place="翠湖花园住宅楼", dead=3, county="顺德")
    vague = fire("c", "当地一场火灾有人遇难。", dead=3)
    assert groups(mill, vague) == ["ac"]
    assert groups(mill, flat, vague) == ["a", "b", "c"]


def test_a_follow_up_needs_no_time_and_only_a_province():
    text = "甘肃地震灾区的学校陆续复课。"
    follow_up = report("c", "2024-01-02", text, "earthquake", "地震", country="CN", province="甘肃")
    assert groups(quake("a", "2023-12-31", dead=90), quake("b", "2023-12-31"), follow_up) == ["abc"]


def test_a_report_written_before_an_incident_is_not_of_it():
    earlier = report("b", "2023-11-01", "青石乡地震后开始重建。", "earthquake", "地震", place="青石乡", **LINXIA)
    assert groups(quake("a", "2023-12-31"), earlier) == ["a", "b"]


@pytest.mark.parametrize(("date", "expected"), [("--12-30", ["ab"]), ("2023-12", ["ab"]), (None, ["ab"])])
def test_an_undated_report_merges_on_what_it_has(date, expected):
    assert groups(quake("a", "2023-12-31"), quake("b", None, date=date)) == expected


def test_the_same_day_of_another_year_is_another_incident():
    assert groups(quake("a", "2023-12-31"), quake("b", "2021-12-31", date="2021-12-30")) == ["a", "b"]


def test_a_quake_is_felt_in_the_next_province():
    here = quake("a", "2023-12-31", latitude=35.7, longitude=102.8)
    there = quake("b", "2023-12-31", province="青海", city="海东", latitude=36.3, longitude=102.5)
    assert groups(here, there) == ["ab"]


def test_bulletins_in_the_same_words_are_told_apart_by_their_values():
    def bulletin(name, time, magnitude):
        text = f"地震台网正式测定：{time}在青石乡附近发生{magnitude}地震，震源深度10千米。"
        return report(name, DAY, text, "earthquake", "地震", date=DAY, time=time, magnitude=magnitude, **LINXIA)

    bulletins = bulletin("a", "3时12分", "3.4级"), bulletin("b", "9时47分", "3.4级"), bulletin("c", "9时48分", "4.6级")
    assert groups(*bulletins) == ["a", "b", "c"]


def test_daily_strikes_stay_apart():
    def strike(name, day, dead):
        text = f"卫生部门说，过去一天对北岸地区的空袭造成{dead}人死亡。"
        return report(name, f"2024-03-0{day}", text, "warfare", "空袭", place="北岸地区", country="SD", dead=dead)

    assert groups(strike("a", 1, 31), strike("b", 2, 54), strike("c", 7, 31)) == ["a", "b", "c"]


def test_neighbouring_kinds_merge_and_others_do_not():
    def other(kind):
        text = "据通报，永丰纺织厂发生事故。"
        return report("b", DAY, text, kind, "事故", date=DAY, place="永丰纺织厂", **FOSHAN)

    assert groups(MILL, other("explosion")) == ["ab"]
    assert groups(MILL, other("poisoning")) == ["a", "b"]


def test_a_users_own_kind_merges():
    texts = {"a": "永丰工业园停电。", "b": "停电的永丰工业园已恢复生产。"}
    fields = {"date": DAY, "place": "永丰工业园", **FOSHAN}
    assert groups(*(report(name, DAY, text, "outage", "停电", **fields) for name, text in texts.items())) == ["ab"]


def test_languages_merge_on_values():
    values = {"date": DAY, "country": "PE", "dead": 23, "injured": 14}
    chinese = report("a", DAY, "一辆客车在北部山区坠崖。", "road", "坠崖", place="北部山区", **values)
    english = report("b", DAY, "A bus crashed in the northern hills.", "road", "crashed", place="northern", **values)
    assert groups(chinese, english) == ["ab"]


def test_storms_go_by_their_names():
    def storm(name, called, province):
        text = f"台风“{called}”登陆{province}。"
        return report(name, DAY, text, "storm", "台风", date=DAY, country="CN", province=province)

    assert groups(storm("a", "青鸟", "福建"), storm("b", "青鸟", "浙江"), storm("c", "白帆", "福建")) == ["ab", "c"]


def test_two_incidents_of_one_document_stay_apart():
    text = "佛山东郊一厂房起火，不久东郊一民房失火。"
    first = incident(text, "fire", "起火", place="东郊一厂房", date=DAY, **FOSHAN)
    second = incident(text, "fire", "失火", place="东郊一民房", date=DAY, **FOSHAN)
    assert groups(document("a", DAY, text, first, second)) == ["a", "a"]


def test_an_incident_that_was_split_is_one_row_with_one_source():
    text = "青石乡发生6.1级地震。这次震灾中有房屋倒塌。"
    whole = incident(text, "earthquake", "地震", date="2023-12-30", magnitude="6.1级", place="青石乡", **LINXIA)
    part = incident(text, "earthquake", "震灾", **LINXIA)
    assert groups(document("a", "2023-12-31", text, whole, part)) == ["a"]


def test_copies_merge_though_they_give_no_values():
    assert groups(*(report(name, None, "起火了。", "fire", "起火") for name in "ab")) == ["ab"]


def test_a_crowded_pile_keeps_its_huge_story_and_its_many_strikes():
    result = measure(1500)
    assert result.largest > 130
    assert result.precision > 99
    assert result.recall > 85


def test_a_follow_up_dated_by_its_count_joins_the_main_shock_and_not_an_aftershock():
    main = [quake(name, "2023-12-31") for name in "abcd"]
    place = {"date": "2024-01-01", "place": "青石乡", **LINXIA}
    tremor = report("t", "2024-01-01", "青石乡发生3.9级地震。", "earthquake", "地震", magnitude="3.9级", **place)
    count = report("e", "2024-01-01", "青石乡地震已致86人遇难。", "earthquake", "地震", dead=86, **place)
    assert groups(*main, tremor, count) == ["abcde", "t"]


def test_a_report_of_several_provinces_fits_an_incident_in_one_of_them():
    def follow_up(place):
        return report("b", "2024-01-01", f"{place}地震灾区恢复供电。", "earthquake", "地震", place=place, country="CN")

    assert groups(quake("a", "2023-12-31", dead=90), follow_up("甘肃、青海")) == ["ab"]
    assert groups(quake("a", "2023-12-31", dead=90), follow_up("四川、云南")) == ["a", "b"]


def test_a_big_story_does_not_draw_in_the_citys_other_fire():
    many = [fire("a", f"第{number}报：永丰纺织厂仓库起火。", place="永丰纺织厂仓库") for number in range(60)]
    assert groups(*many, FLAT) == ["a" * 60, "b"]
