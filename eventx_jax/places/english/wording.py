"""What the English words around a place name say about it. The sets hold keys, as `words.word_key` makes them."""

import re


def keys(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


DIRECTIONS = keys(
    "north south east west northern southern eastern western northeast northwest southeast southwest northeastern",
    "northwestern southeastern southwestern central downtown upstate suburban rural coastal greater metro mainland far",
)

# Words for a kind of place, by the levels that they fit: Aleppo province, the city of Aleppo.
PROVINCE_KINDS = keys("province provinces state states governorate prefecture oblast krai canton")
REGION_KINDS = PROVINCE_KINDS | keys("region regions territory department republic emirate autonomous division")
DISTRICT_KINDS = keys("county counties district districts parish regency banner")
TOWN_KINDS = keys("city cities town towns village capital port resort suburb township municipality borough community")
WITH_COUNTIES = keys("US GB IE CA CN TW KR KE LR SS IR NO SE EE LT HU HR RO AL")
LAND_KINDS = keys("island islands isle archipelago peninsula coast coastline area enclave neighborhood neighbourhood")
KINDS = REGION_KINDS | DISTRICT_KINDS | TOWN_KINDS | LAND_KINDS

# After a name, these leave it the place: Kabul International Airport.
SITES = keys(
    "airport international airfield base station harbor harbour bridge tunnel university college hospital prison zoo",
    "stadium cathedral mosque market mall park valley beach bay hills mountains desert forest marathon metro",
    "subway underground highway motorway border frontier mine factory plant refinery volcano",
)
# After a name or a demonym, these make it the scene: Syrian airspace.
GROUND = keys("soil waters airspace countryside suburbs outskirts streets mainland")
# After a name, these make it a long thing, which tells the country and no more: the Ohio River.
LONG = keys("river delta basin")

# Before a name, these say that something happened there: in Kenya, struck Kenya.
AT = keys(
    "in near at off outside across throughout around inside within over into along through",
    "hit hits strike strikes struck rocks rocked shakes shook jolts jolted batters battered lashes lashed ravages",
)
# And these that someone or something only comes from there, or was going there.
FROM = keys("from for by with against toward towards")
# Before "of", these make the name a scene: the coast of Libya, north of Kabul.
PARTS = KINDS | DIRECTIONS | keys("parts part areas outskirts suburbs centre center heart shore shores streets much")

FUNCTION_WORDS = (AT | FROM) | keys(
    "the a an of on to and or but as after before during since when where while that which who is was are were has",
    "have had between this last yesterday today overnight early late earlier following amid kills killed killing",
    "leaves left leaving injures injured injuring monday tuesday wednesday thursday friday saturday sunday",
)
PRONOUNS = keys("me hi oh ok id ill miss wash mass del")
ARTICLES = keys("a an the his her their its my our your this that")

# Between the names of one address: Paris, a town in north-east Texas; China's southern province of Hunan.
LINKS = (
    KINDS | DIRECTIONS | SITES | GROUND | keys("in of near on off outside the a 's small remote largest second restive")
)

# After a name or its demonym, these say who acts or speaks. That hints at the place, but less than the name does.
ACTORS = keys(
    "says said say told warns warned accuses accused claims claimed denies denied announces announced",
    "government president prime officials official authorities police army military forces troops soldiers ministry",
    "condemns condemned minister navy security media state court intelligence",
)
# After a person's name, these leave it the person's: Jordan said.
PERSONAL = keys("said says told added was is who and died")
# After these, it says nothing of the place: French tourists, a US drone, the Russian embassy.
ABROAD = keys(
    "tourist tourists nationals citizen citizens migrants refugees pilgrims immigrants immigrant expatriates",
    "visitors backpacker backpackers holidaymakers hostage hostages peacekeepers peacekeeper diplomat diplomats aid",
    "journalist journalists ambassador envoy embassy consulate counterpart foreign born flagged registered owned made",
    "built bound based led backed operated style speaking language restaurant airlines airways airline drone drones",
    "warplanes jets airstrike airstrikes strike strikes dollar dollars time geological pirates",
    "man men woman women boy girl teenager teen couple family student students worker workers passenger passengers",
    "climber climbers hiker hikers skier sailor sailors crew pilot driver gunman attacker suspect victim victims",
)
# And after a country or its forces, these make it the attacker.
ATTACKS = keys("kill shoot shot fire fired raid raids raided bomb bombs bombed shell shells shelled launch launches")
# These countries' forces are mostly in the news abroad.
FAR_FLUNG = keys("US GB FR CA AU DE IT NL")
FORCES = keys("soldier soldiers troops marine marines forces military army navy air service servicemen special")

# After a name, these take it from the preposition before it: "in a US drone strike" is not in the US.
ATTRIBUTES = (ABROAD | FORCES | keys("government police officials")) - keys("time strikes strike")

# After a name, these make it a newspaper's, a street's or a sea's.
BORROWERS = keys(
    "times post herald tribune news daily journal gazette telegraph chronicle observer sun star today globe morning",
    "mail express inquirer press radio tv television street st road avenue ave boulevard drive lane square hotel",
    "sea ocean strait gulf",
)
# Those that do so even where capitals are no guide.
SURE_BORROWERS = keys("times post herald tribune gazette telegraph street road avenue boulevard sea ocean strait")
# Before a name, these make it a person's, a storm's or a ship's.
TITLES = keys(
    "mr mrs ms dr sir gov sen rep gen col capt sgt lt prof president governor senator minister mayor general judge",
    "king queen prince princess pope lord lady hurricane typhoon cyclone storm depression uss hms mv ins ss costa",
    "spokesman spokeswoman chief officer sheriff lake mt st ft san santa",
)
# Before "of", these do the same: Gulf of Aden, Prince of Wales.
BORROWERS_OF = keys("gulf sea strait straits bay prince princess duke duchess times voice bank")

UNITS = {"km": 1.0, "kms": 1.0, "kilometres": 1.0, "kilometers": 1.0, "miles": 1.6, "mi": 1.6}

# A place of several provinces.
WIDE = re.compile(r"\b(?:provinces|across|nationwide)\b", re.IGNORECASE)

# A place in no one country.
OPEN_SEA = re.compile(
    r"\b(?:sea|ocean|gulf|straits?|channel|atlantic|pacific|mediterranean|caribbean|international waters"  # Red Sea
    r"|europe|asia|africa|(?:north|south|central) america|middle east)\b",  # eastern Europe
    re.IGNORECASE,
)
