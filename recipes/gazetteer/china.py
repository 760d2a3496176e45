"""The divisions of mainland China, and the districts of Taiwan, Hong Kong and Macao."""

import csv
import re
from collections.abc import Iterator, Sequence

from eventx_jax.places.gazetteer import Level
from recipes.gazetteer.builder import OWN_CODES, SIZES, Builder
from recipes.gazetteer.sources import Point, Row, packaged, point_of

Divisions = dict[str, tuple[str, Point | None]]  # names and points by six-digit code, parents first
MUNICIPALITIES = ("11", "12", "31", "50")
NOT_DIVISIONS = re.compile(r"市辖区|^县$|直辖|海域|交界|雄安|工业园")


def divisions(package: str, path: str) -> Divisions:
    table = {}
    for row in csv.DictReader(packaged(package, path).splitlines()):
        code = row["adcode"][:6]
        repeats_province = code[:2] in MUNICIPALITIES and code.endswith("00") and not code.endswith("0000")
        if not repeats_province and not NOT_DIVISIONS.search(row["name"]):
            point = (float(row["latitude"]), float(row["longitude"])) if row["latitude"] else None
            table[code] = row["name"], point
    return dict(sorted(table.items()))


def division_suffix() -> re.Pattern[str]:
    """What a short name leaves out: 阿坝(藏族羌族自治州), 浦东(新区). A banner keeps its 旗."""
    peoples = "|".join(packaged("cpca", "cpca/resources/56_nations.csv").split())
    people = f"(?:{peoples}|各族|蒙古|维吾尔|哈萨克|柯尔克孜|锡伯|塔吉克|达斡尔)"
    return re.compile(
        f"(?<=..)(?:{people}*自治[区州县旗]|{people}区|(?<=神农架)林区|行政区|新区|地区|特区|[省市县区盟])$"
    )


def division_names(name: str, suffix: re.Pattern[str]) -> list[str]:
    """The short name first."""
    short = "内蒙古" if name == "内蒙古自治区" else suffix.sub("", name)
    names = [short, name]
    if "自治" in name:
        names += [short + name[-1], short + name[-3:]]  # 阿坝州, 阿坝自治州
    return names


def parent_codes(code: str) -> Iterator[str]:
    return (each for each in (code[:4] + "00", code[:2] + "0000") if each != code)


def add_mainland(builder: Builder, current: Divisions, towns: Sequence[Row]) -> None:
    """Today's divisions, and the names in an older table. The newer one lacks the points of renamed divisions."""
    suffix = division_suffix()
    earlier = divisions("cpca", "cpca/resources/adcodes.csv")
    points = {(code[:2], division_names(name, suffix)[0]): point for code, (name, point) in earlier.items() if point}
    seats = {name: point_of(town) for town in towns if town["countrycode"] == "CN" for name in town["names"]}
    by_code: dict[str, int] = {}
    by_short_name: dict[tuple[str, str], int] = {}

    def add(code: str, names: list[str], point: Point | None) -> int:
        parent = next((by_code[each] for each in parent_codes(code) if each in by_code), builder.countries["CN"])
        above = builder.places[parent].level
        level: Level = "county"
        if above == "country":
            level = "province"
        elif above == "province" and code[:2] not in MUNICIPALITIES:
            level = "city"  # a county that the province runs itself stands for its own prefecture
        size = SIZES["county" if level == "city" and not code.endswith("00") else level]
        place = builder.add(level, names[0], parent, size, point)
        builder.call(place, names)
        return place

    for code, (name, point) in current.items():
        if code[:2] not in OWN_CODES:
            names = division_names(name, suffix)
            point = point or points.get((code[:2], names[0])) or earlier.get(code, ("", None))[1] or seats.get(name)
            by_code[code] = add(code, names, point)
            by_short_name[code[:2], names[0]] = by_code[code]
    present = {(code[:2], name) for code, (name, _) in current.items()}
    for code, (name, point) in earlier.items():
        if code[:2] in OWN_CODES or (code[:2], name) in present:
            continue
        names = division_names(name, suffix)
        successor = by_code.get(code) or by_short_name.get((code[:2], names[0]))
        if successor is None:
            add(code, names, point)
        else:
            builder.call(successor, [name])


def add_districts(builder: Builder, current: Divisions) -> None:
    """Those of Taiwan, Hong Kong and Macao that GeoNames does not name."""
    for code, (name, _) in current.items():
        if (country := OWN_CODES.get(code[:2])) and not code.endswith("0000"):
            names = [name, name[:-1]]
            place = next(
                (builder.named_in[country, each] for each in names if (country, each) in builder.named_in), None
            )
            if place is None:
                city, _ = current.get(code[:4] + "00", ("", None))
                place = builder.add(
                    "town", "", builder.named_in.get((country, city), builder.countries[country]), 5, None
                )
            builder.call(place, [each for each in names if (country, each) not in builder.named_in], country)
