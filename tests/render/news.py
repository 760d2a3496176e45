"""Invented reports, with their incidents."""

from tests.merging.reports import FOSHAN, report

AT_FOSHAN = FOSHAN | {"latitude": 23.02, "longitude": 113.12}


def toll(count, words, at_least=False):
    return {"count": count, "words": words, "at_least": at_least}


def told(name, reported, text, kind, mention, extra=None, **fields):
    """`extra` are further fields of the document."""
    document = report(name, reported, text, kind, mention, **fields)
    for key, value in fields.items():
        if isinstance(value, dict):
            document.fields["incidents"][0][key]["at_least"] = value["at_least"]
    document.fields |= extra or {}
    return document


def news():
    """Five incidents: a fire told twice, a crash, a quake in a month, a flood with no place, and an undated attack."""
    fire = {"date": "2024-03-12", "place": "佛山永丰家具厂", **AT_FOSHAN}
    first = "3月12日，佛山永丰家具厂发生火灾，2人死亡。"
    second = "𠮷记者获悉，佛山永丰家具厂火灾已致4人死亡。厂长姓秘。起火原因为电线短路。"
    heading = {"title": "死亡人数升至4人", "url": "https://news.example/b", "phone": "555-0100"}
    yunnan = {"country": "CN", "province": "云南", "city": "曲靖", "latitude": 25.49, "longitude": 103.8}
    crash = {"date": "2024-03-15", "dead": toll(0, "无人死亡"), "injured": toll(12, "至少12人", True), **yunnan}
    quake = {"date": "2024-02", "country": "PE", "latitude": -16.4, "longitude": -71.54, "place": "Arequipa"}
    return [
        told("a", "2024-03-12", first, "fire", "火灾", time="3月12日", dead=toll(2, "2人"), **fire),
        told("b", "2024-03-14", second, "fire", "火灾", heading, dead=toll(4, "4人"), cause="电线短路", **fire),
        told("c", "2024-03-16", "曲靖一客车侧翻，至少12人受伤，无人死亡。", "road", "侧翻", **crash),
        told("d", "2024-03-01", "A quake killed 30 in Arequipa.", "earthquake", "quake", dead=toll(30, "30"), **quake),
        told("e", "2024-03-20", "A flood swept the valley.", "flood", "flood", date="2024-03-19"),
        told("f", None, "A bombing shook the port.", "attack", "bombing", country="KE", latitude=-4.0, longitude=39.7),
    ]
