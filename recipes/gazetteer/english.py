"""English names for the shared places, and further places that have only those."""

from collections.abc import Sequence
from pathlib import Path

from pypinyin import lazy_pinyin

from eventx_jax.places.english.names import Stored
from eventx_jax.places.gazetteer import kilometres
from recipes.gazetteer import lexicon
from recipes.gazetteer.builder import Builder, new_place
from recipes.gazetteer.english_names import EnglishBuilder
from recipes.gazetteer.sources import Region, Row, cldr_names, middle_town, point_of, reach_of, read_countries
from recipes.gazetteer.spellings import QUALIFIER, bare, is_generic, is_like, keys_of
from recipes.gazetteer.wordnet import add_wordnet
from recipes.gazetteer.world import holder_of, region_size

SMALLEST_TOWN = 5000  # inhabitants
SMALLEST_AT_HOME = 1000  # where English news is local news
AT_HOME = ("US", "GB", "CA", "AU", "NZ", "IE")
RESPELT = 20_000  # a town of this many keeps its other spellings
RENAMED = 500_000  # and one of this many its other names: Bombay
DISTRICT_DISCOUNT = 0.8  # in size: news names a town more often than a district of as many people
COUNTY_DISCOUNT = 1.0  # more for one of the United States, which is seldom named without "County"
HOMOPHONES = str.maketrans("都什朝单浚涡峙曾筠泊", "督石潮善训锅市增君博")  # for how these are read in place names
SAME_DIVISION = 120  # kilometres between its seat and a town of its name


def build_english(
    shared: Builder, regions: Sequence[Region], towns: Sequence[Row], cldr: Path, wordnet: Path, scowl: Path
) -> Stored:
    given_names, surnames = lexicon.given_names(), lexicon.surnames()
    builder = EnglishBuilder(shared, lexicon.common_words(scowl), given_names | surnames)
    territories = cldr_names([cldr / "main" / "en.xml"], "territory")
    for code, country in read_countries().items():
        if code in shared.countries:
            builder.call(shared.countries[code], keys_of([country["name"], *territories.get(code, [])]))
    add_mainland(builder, regions, towns)
    add_regions(builder, regions, cldr)
    add_towns(builder, towns)
    builder.settle_spellings()
    add_wordnet(builder, wordnet)
    return builder.finish(given_names, surnames)


def add_mainland(builder: EnglishBuilder, regions: Sequence[Region], towns: Sequence[Row]) -> None:
    """Pinyin, and GeoNames' own for the same Chinese name: Kashgar, Hohhot."""
    shared = builder.shared
    china = shared.countries["CN"]
    for index, place in enumerate(shared.places):
        if place.level in ("province", "city", "county"):
            syllables = lazy_pinyin(place.name.translate(HOMOPHONES), v_to_u=True)
            spelt = ["Shaanxi" if place.name == "陕西" else "".join(syllables)]
            if syllables[1:] == ["xian"] and place.name.endswith("县"):
                spelt.append(f"{syllables[0]} county")  # Lu County is Luxian
            builder.call(index, keys_of(spelt))
    named = [(each.names, each.names, each.towns[0]) for each in regions if each.code[:3] == "CN." and each.towns]
    named += [(town["names"], [town["name"]], town) for town in towns if town["countrycode"] == "CN"]
    for chinese, english, town in named:
        for index in dict.fromkeys(each for name in chinese for each in shared.names.get(name, [])):
            place = builder[index]
            is_near = kilometres(place.point, point_of(town)) < SAME_DIVISION
            if builder.chain(index)[0] == china and place.level in ("city", "county") and is_near:
                call = (
                    builder.call if english == [town["name"]] and town["population"] >= RENAMED else builder.also_call
                )
                call(index, map(bare, keys_of(english)))


def add_regions(builder: EnglishBuilder, regions: Sequence[Region], cldr: Path) -> None:
    shared = builder.shared
    english = cldr_names([cldr / "subdivisions" / "en.xml"], "subdivision")
    for iso, index in shared.iso_regions.items():
        builder.call(index, region_keys(english.get(iso, [])))
    for region in sorted(regions, key=lambda region: region.code):
        country = region.code[:2]
        own = region_keys(english.get(region.iso) or region.names[:1])
        place = shared.iso_regions.get(region.iso)
        if place is None:
            if country == "CN" or not own or not is_worth_adding(region, own):
                continue
            point = middle_town(region.towns)
            parent = shared.regions.get(region.code.rpartition(".")[0], shared.countries[country])
            size = region_size(region)
            if region.code.count(".") > 1:
                size -= DISTRICT_DISCOUNT + COUNTY_DISCOUNT * (country == "US")
            place = builder.add(new_place("region", "", parent, size, point, reach_of(region.towns, point)))
        builder.call(place, own)
        others = region_keys(region.names)
        if region.code.count(".") > 1:
            others = [key for key in others if any(is_like(key, each, 0.7) for each in own)]
        builder.also_call(place, others)


def region_keys(names: Sequence[str]) -> list[str]:
    """Bare, unless that leaves no name: Northern Territory, Free State."""
    return [key if is_generic(bare(key)) or key == "free state" else bare(key) for key in keys_of(names)]


def is_worth_adding(region: Region, keys: Sequence[str]) -> bool:
    """A district with the name of its chief town adds nothing to that town."""
    if not region.towns or region.code.count(".") == 1:
        return bool(region.towns)
    if any(is_kept(town) and bare(key) in keys for town in region.towns for key in keys_of([town["name"]])):
        return False
    return len(region.towns) > 1 or region.code[:2] in AT_HOME or is_kept(region.towns[0])


def is_kept(town: Row) -> bool:
    return town["population"] >= (SMALLEST_AT_HOME if town["countrycode"] in AT_HOME else SMALLEST_TOWN)


def add_towns(builder: EnglishBuilder, towns: Sequence[Row]) -> None:
    """Neighbours together, which compresses well."""
    shared = builder.shared
    for town in sorted(towns, key=lambda town: (town["countrycode"], town["admin1code"], town["latitude"])):
        own = keys_of([town["name"]])
        place = shared.towns.get(town["geonameid"])
        if town["countrycode"] == "CN" or not own or (place is None and not is_kept(town)):
            continue
        if place is None:
            place = builder.add(new_place("town", "", holder_of(shared, town), town["size"], point_of(town)))
        builder.call(place, own)
        others = [bare(key) for key in own]
        if town["population"] >= RESPELT:
            others += [QUALIFIER.sub("", key) for key in own]
            # GeoNames' transliterations of other scripts are in lower case, and its airport codes in capitals.
            names = (name for name in town["alternatenames"] if name.isascii() and name[:2].istitle())
            least = 0.0 if town["population"] >= RENAMED else 0.7
            others += [key for key in map(bare, keys_of(names)) if is_like(key, bare(own[0]), least)]
        builder.also_call(place, others)
