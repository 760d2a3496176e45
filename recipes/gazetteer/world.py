"""Countries, and the regions and towns outside mainland China that have a Chinese name."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from eventx_jax.places.gazetteer import SHORTEST
from recipes.gazetteer.builder import OWN_CODES, SIZES, Builder, chinese_names
from recipes.gazetteer.sources import Region, Row, cldr_names, middle_town, point_of, reach_of, read_countries
from recipes.gazetteer.spellings import namesake

LOCALES = ("zh", "zh_Hant", "zh_Hant_HK", "yue")
REGION_SUFFIX = re.compile(r"(自治)?(共和国|边疆区|特别市|广域市|直辖市|大区|地区|[州省邦县府郡市区道都])$")
SMALLEST_TOWN = 3000  # inhabitants
NEWSWORTHY = 0.9  # added to the size of a capital, and of a town in Hong Kong, Macao or Taiwan


def chinese_cldr_names(paths: Iterable[Path], tag: str) -> dict[str, list[str]]:
    return {code: chinese_names(names) for code, names in cldr_names(paths, tag).items()}


def region_size(region: Region) -> float:
    return min(math.log10(sum(town["population"] for town in region.towns) + 1e5), 7.0)


def add_countries(builder: Builder, towns: Sequence[Row], cldr: Path) -> None:
    names = chinese_cldr_names((cldr / "main" / f"{locale}.xml" for locale in LOCALES), "territory")
    by_country = defaultdict(list)
    for town in towns:
        by_country[town["countrycode"]].append(town)
    for code, within in sorted(by_country.items()):
        builder.countries[code] = builder.add("country", code, None, SIZES["country"], middle_town(within))
        builder.call(builder.countries[code], names.get(code, []), code)


def add_regions(builder: Builder, regions: Sequence[Region], towns: Sequence[Row], cldr: Path) -> None:
    """States and provinces. Those of the first level hold towns, and the others have a reach."""
    names = chinese_cldr_names((cldr / "subdivisions" / f"{locale}.xml" for locale in ("zh", "yue")), "subdivision")
    english = cldr_names([cldr / "subdivisions" / "en.xml"], "subdivision")
    by_iso = defaultdict(lambda: Region("", "", [], []), {region.iso: region for region in regions})
    # The largest town of each country and name.
    namesakes = {(town["countrycode"], name): town for town in reversed(towns) for name in town["names"]}

    for iso in sorted(names, key=lambda iso: (by_iso[iso].code.count("."), iso)):  # parents first
        country, region = iso[:2].upper(), by_iso[iso]
        if country == "CN" or country not in builder.countries or not names[iso]:
            continue
        short_names = [REGION_SUFFIX.sub("", name) for name in names[iso]]
        seat = next((namesakes[country, name] for name in short_names if (country, name) in namesakes), None)
        point = middle_town(region.towns) if region.towns else None
        # 拉卡 and 汉堡 can only mean the regions, and must give the same points as Raqqa and Hamburg, the towns.
        has_bare_name = not seat or any(name in seat["names"] for name in names[iso])
        if has_bare_name and (town := namesake(english.get(iso, []) + region.names, region.towns)):
            point = point_of(town)
        if point and region.code.count(".") == 1:
            place = builder.add("region", "", builder.countries[country], region_size(region), point)
            builder.regions.setdefault(region.code, place)
        else:
            parent = builder.regions.get(region.code.rpartition(".")[0], builder.countries[country])
            point = point_of(seat) if seat else point
            reach = reach_of(region.towns, point) if point and region.towns else 0
            place = builder.add("region", "", parent, 5.0, point, reach)
        builder.iso_regions[iso] = place
        # Without its suffix, 纽约州 is the city.
        builder.call(place, names[iso] + [name for name in short_names if (country, name) not in namesakes], country)


def weigh_towns(towns: Sequence[Row]) -> None:
    """Give each its `size`."""
    capitals = {code: country["capital"] for code, country in read_countries().items()}
    for town in towns:
        country = town["countrycode"]
        town["size"] = math.log10(max(town["population"], SMALLEST_TOWN))
        if country in OWN_CODES.values():
            town["size"] = max(town["size"], 4.7) + NEWSWORTHY
        elif town["name"] == capitals.get(country):
            town["size"] += NEWSWORTHY
            del capitals[country]  # smaller namesakes follow


def holder_of(builder: Builder, town: Row) -> int:
    country = town["countrycode"]
    return builder.regions.get(f"{country}.{town['admin1code']}", builder.countries[country])


def add_towns(builder: Builder, towns: Sequence[Row]) -> None:
    for town in towns:
        country = town["countrycode"]
        is_kept = town["population"] >= SMALLEST_TOWN or country in OWN_CODES.values()
        if country == "CN" or not is_kept:
            continue
        # Japanese towns are often listed only with their suffix: 姬路市.
        names = town["names"] + [name.removesuffix("市") for name in town["names"]]
        if names := [name for name in names if len(name) >= SHORTEST]:
            place = builder.add("town", "", holder_of(builder, town), town["size"], point_of(town))
            builder.towns[town["geonameid"]] = place
            builder.call(place, names, country)
