"""Reading a list, and finding its places."""

import pytest

from bot.regions import gazetteer, namesakes
from bot.regions.drafting import placed
from bot.regions.gazetteer import km_between
from bot.regions.listing import EXAMPLE, Wanted, read_list, text_of
from engine.refusal import Refusal
from engine.scenario import Calendar

TITLE, *STATES = EXAMPLE.splitlines()


def test_the_example():
    listing = read_list(EXAMPLE)
    assert (listing.title, listing.calendar) == ("Britain", Calendar(500, "AD"))
    assert [(side.name, side.minor) for side in listing.sides][3:] == [("Britons", False), ("Leicester", True)]
    assert listing.sides[0].places == [Wanted("Inverness"), Wanted("Scone"), Wanted("Dunnottar", (56.95, -2.2))]


@pytest.mark.parametrize(
    "typed",
    [
        EXAMPLE.lower(),
        EXAMPLE.upper(),
        "\n".join([TITLE, *(line.replace(",", ";") for line in STATES)]),
        "\r\n\r\n".join(f"  {line}.  " for line in EXAMPLE.splitlines()),
        "\n".join([f"# **{TITLE}**", *(f"• {line}" for line in STATES)]),
        "\n".join([TITLE, *(f"{n}. {line}," for n, line in enumerate(STATES, 1))]),
        "```\n" + EXAMPLE.replace(", Lincoln", " and Lincoln").replace(": ", " – ") + "\n```",
        EXAMPLE.replace("London, Winchester, Canterbury", "\n- London (capital)\n- Winchester\n- Canterbury"),
        EXAMPLE.replace("Winchester, ", "Winchester,\n").replace(" ", "\u00a0"),
        "\n".join([TITLE, *(line.replace(": ", "\t").replace("e, ", "e\t") + "\t" for line in STATES)]),
        "\n".join(f'"{line}"' for line in EXAMPLE.splitlines()),
        EXAMPLE.replace("Independent", "Neutral cities").replace(", Lincoln", " / Lincoln (city)"),
        *(EXAMPLE.replace(", 500 AD", date) for date in ("\n500 AD", ", 500-550 AD", " (500–50)", " AD 500 to AD 550")),
        EXAMPLE.replace(TITLE, "500: Britain"),
        EXAMPLE.replace(TITLE, "Title: Britain\nDate: around 500 AD"),
        EXAMPLE.replace("London, Winchester", "*Winchester*, London (capital)").replace("Independent", "NPC states"),
        EXAMPLE.replace("London, Winchester", "Winchester + London*") + "\nNeutral: none",
        EXAMPLE.replace("(56.95, -2.2)", "(fortress) (lat 56.95, long -2.2)"),
        *(EXAMPLE.replace(", 500 AD", date) for date in (" (AD 500)", " in 500 C.E.", " c. 500ad", ": spring, 500 AD")),
        *(
            EXAMPLE.replace("(56.95, -2.2)", site)
            for site in (
                "(56.95 N, 2.2 W)",
                "(N56.95, W2.2)",
                "[56°57'N 2°12'W]",
                "(2.2°W, 56.95°N)",
                "(56,95; \u22122,2)",
            )
        ),
    ],
)
def test_a_list_as_people_type_it(typed):
    assert read_list(typed) == read_list(EXAMPLE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_list_as_notepad_saves_it(encoding):
    assert read_list(text_of(EXAMPLE.replace("\n", "\r\n").encode(encoding))) == read_list(EXAMPLE)


@pytest.mark.parametrize("date", ["1274-1258 BC", "1274 BC - 1258 BC", "1,274 BC"])
def test_a_war_opens_in_its_first_year(date):
    listing = read_list(EXAMPLE.replace(TITLE, f"RAMESSES II, {date}"))
    assert (listing.title, listing.calendar) == ("Ramesses II", Calendar(1274, "BC"))


@pytest.mark.parametrize(
    ("date", "calendar"),
    [
        ("3rd century BC", Calendar(250, "BC")),
        ("the early Fifth Century B.C.", Calendar(490, "BC")),
        ("late 8th c.", Calendar(780, "AD")),
        ("mid-1st century AD", Calendar(50, "AD")),
        ("5th-4th centuries BC", Calendar(450, "BC")),
        ("4th/3rd c. BC", Calendar(350, "BC")),
        ("C13 BC", Calendar(1250, "BC")),
        ("c. 13 BC", Calendar(13, "BC")),
        ("AD 5th century", Calendar(450, "AD")),
        ("the end of the twenty-fourth century BC", Calendar(2320, "BC")),
        ("218-201", Calendar(218, "BC")),
        ("1455-87", Calendar(1455, "AD")),
        ("the 860s", Calendar(860, "AD")),
        ("430s BC", Calendar(439, "BC")),
        ("69", Calendar(69, "AD")),
        ("14 October 1066", Calendar(1066, "AD", "autumn")),
        ("500 AD (summer)", Calendar(500, "AD", "summer")),
        ("winter, 500 BC", Calendar(500, "BC", "winter")),
    ],
)
def test_a_date_as_people_write_it(date, calendar):
    listing = read_list(EXAMPLE.replace(TITLE, f"Second Long March, {date}"))
    assert (listing.title, listing.calendar) == ("Second Long March", calendar)


def test_a_state_is_not_taken_for_the_title_nor_a_title_for_a_state():
    sides = read_list(EXAMPLE).sides
    assert read_list("\n".join(STATES).replace(",", ";")).sides == sides
    assert read_list(EXAMPLE.replace(TITLE, "Britain: the Saxon shore, 5th century")).sides == sides


def test_an_army_may_be_given():
    picts, angles, *_ = read_list(f"{EXAMPLE}\nPict army: 2 LH, 8 Sp, 2 Ps.").sides
    assert ("8 x Sp" in picts.army, angles.army) == (True, "")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" \n", "empty"),
        ("x" * 4001, "4,000 characters"),
        (f"{EXAMPLE}\nJutes Dover", "'Jutes Dover' needs a state"),
        (f"{EXAMPLE}\nJutes:", "'Jutes' has no places"),
        (f"{EXAMPLE}\nJutes: london", "'London' is in the list twice"),
        (f"{EXAMPLE}\nJutes: Dover, England; Rye, England", "country goes in brackets"),
        (f"{EXAMPLE}\nJutes: Dover (151, 1)", "latitude and then"),
        (f"{EXAMPLE}\nJutes: Dover (51°75'N 1°E)", "latitude and then"),
        (f"{EXAMPLE}\nSeas: Irish Sea", "I find the seas"),
        (f"{EXAMPLE}\nJutes: Dover 51.1, 1.3", "in brackets"),
        (f"{EXAMPLE}\nJute army: 12 Wb", "no state of that name"),
        (f"{EXAMPLE}\nPicts army: 11 Wb", "The army of 'Picts'"),
        ("Duel, 1 AD\nA: Rome\nB: Capua", "2 places. Give 4 to 60"),
        ("Alone\nA: Rome\nIndependent: Capua, Veii, Cumae", "two states"),
        (f"{EXAMPLE}, " + ", ".join(f"Town {letter}" for letter in "abcdefghij"), "15 states"),
    ],
)
def test_a_list_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_list(typed)


def found(*names):
    places = read_list(f"Title\nA: {names[0]}\nB: {', '.join(names[1:])}").places
    return namesakes.find(places, ["A"] * len(places))


def is_near(one, site):
    return km_between(one.site, site) < 30


def test_namesakes_are_chosen_by_their_neighbours_and_the_choice_is_told():
    thebes, memphis, babylon, troy = (
        found("thebes", "MEMPHIS", "Babylon", "Elephantine")[:3] + found("Troy", "Sparta", "Thébes", "Argos")[:1]
    )
    assert is_near(thebes, (25.7, 32.6))
    assert is_near(memphis, (29.9, 31.3))
    assert is_near(babylon, (32.5, 44.4))
    assert is_near(troy, (40, 26.2))
    assert thebes.guess == "Thebes: near Luxor, Egypt (25.72, 32.65)"
    assert is_near(found("Thebes", "Sparta", "Megara", "Argos")[0], (38.3, 23.3))
    assert is_near(found("Memphis", "Nashville", "Saint Louis", "Atlanta")[0], (35.1, -90))


@pytest.mark.parametrize(
    "state",
    ["Ptolemy: Alexandria, Memphis, Thebes, Cyrene", "Kemet: Thebes, Abydos, Memphis", "Egyptians: Thebes"],
)
def test_a_place_is_in_its_own_state_however_many_of_the_others_are_near_its_namesake(state):
    sites = placed(read_list(f"Title\n{state}\nGreeks: Mycenae, Pylos, Knossos\nHatti: Hattusa, Troy")).sites
    assert sites["Thebes"] == (25.72, 32.65)


@pytest.mark.parametrize(
    ("states", "town", "site"),
    [
        ("A: Canberra, Griffith\nB: Brisbane, Sydney, Melbourne", "Griffith", (-34.29, 146.05)),
        ("A: São Paulo, Ribeirão Preto\nB: Curitiba, Campo Grande, Caxias do Sul", "Campo Grande", (-20.44, -54.65)),
    ],
)
def test_a_town_is_not_taken_for_a_suburb_of_another_in_the_list(states, town, site):
    assert placed(read_list(f"Title\n{states}")).sites[town] == site


def test_an_ancient_city_may_be_spelt_in_greek_and_is_not_sent_to_america_if_misspelt():
    kyrene, lucca, *_ = found("Kyrene", "Lucca", "Herculaneum", "Pharsalos")
    assert kyrene.site == (32.82, 21.86)
    assert is_near(lucca, (43.84, 10.5))
    with pytest.raises(Refusal, match=r"'Babilon' only far from the rest, in United States\. Did you mean Babylon"):
        found("Babilon", "Ur", "Susa", "Mari")


def test_a_place_that_is_not_in_its_country_is_told_first_and_plain_choices_by_country():
    guesses = placed(read_list("Title\nA: Tripoli, Cairo, Damascus, Aleppo\nB: Persopolis (Iran)")).guesses
    assert guesses[0].startswith("Persopolis: I know none in Iran, so put in its middle")
    assert guesses[-1] == "Hardly in doubt: Cairo (Egypt); Damascus and Aleppo (Syria)"


@pytest.mark.parametrize(("town", "country"), [("Perth", "Scotland"), ("Paris", "France"), ("Memphis", "Egypt")])
def test_a_country_after_a_comma_is_a_place_of_its_own_and_that_is_told_first(town, country):
    guesses = placed(read_list(f"Title\nA: {town}, {country}\nB: London, Wales, Rome")).guesses
    assert [guess for guess in guesses if "of its own" in guess] == guesses[:1]
    assert guesses[0].endswith(f"write {town} ({country}).")


def test_that_doubt_still_says_where_the_country_was_put():
    guesses = placed(read_list("Title\nA: Boston, USA, Albany\nB: Quebec")).guesses
    assert "Japan (33.54, 131.33). It is a place of its own" in guesses[0]


def test_a_country_or_a_town_nearby_settles_it():
    perth, camp, *_ = found("Perth (Scotland)", "The Camp (Stirling)", "Sydney", "Adelaide (-34.9, 138.6)")
    assert is_near(perth, (56.4, -3.4))
    assert camp.guess.startswith("The Camp: put at Stirling")


@pytest.mark.parametrize(
    ("typed", "site"),
    [
        ("Troy (Turkey)", (39.96, 26.24)),
        ("Tripoli (Syria)", (34.43, 35.84)),
        ("Caesarea (Cappadocia)", (38.72, 35.49)),
        ("Antioch (modern Yalvac)", (38.3, 31.18)),
        ("Naxos (Sicily)", (37.82, 15.27)),
        ("Richmond (Yorkshire, England)", (54.4, -1.73)),
        ("Bangor (Wales)", (53.23, -4.13)),
    ],
)
def test_what_is_in_brackets_is_heeded_and_the_choice_is_told(typed, site):
    place, *_ = found(typed, "Rome", "Sparta", "Sardis")
    assert is_near(place, site)
    assert place.guess


def test_the_lands_of_europe_are_not_the_towns_of_america():
    places = found("England", "Scotland", "Wales", "Normandy", "Flanders", "Norway", "Denmark", "Britannia")
    assert all(km_between(place.site, (53, 0)) < 1200 for place in places)


def test_a_place_far_from_the_rest_or_with_a_namesake_in_its_country_is_told_by_its_distance():
    assert "km from any other place" in found("Cahokia", "Rome", "Capua", "Pisae")[0].guess
    assert "km from Catraeth" in found("Richmond", "Catraeth", "Eboracum", "Rheged")[0].guess


def test_a_choice_that_is_plain_is_told_in_short_and_a_village_in_full():
    vienna, brno, _, village = found("Vienna", "Brno", "Wolin", "Hallstatt")
    assert (vienna.guess, vienna.plainly) == ("", "Austria")
    assert (brno.guess, brno.plainly) == ("", "")
    assert village.guess.startswith("Hallstatt: Austria (47.")


def test_an_unknown_name_gets_suggestions_and_the_way_to_give_its_site():
    with pytest.raises(Refusal, match=r"'Persopolis'\. Did you mean Persepolis.* latitude and longitude"):
        found("Persopolis", "Susa", "Babylon", "Ur")


@pytest.mark.long
def test_every_ancient_place_is_on_land_and_near_its_town_of_today():
    from bot.regions import earth
    from bot.regions.projection import Frame, Projection

    places = {place.site: place for alike in gazetteer.ancient_places().values() for place in alike}
    assert len(places) > 500
    for site, place in places.items():
        assert min(km_between(site, town.site) for town in gazetteer.modern_places(place.where)) < 65, place
        within_8_km = Frame(Projection(*site), (-8, -8), 1, (16, 16))
        assert (earth.surface(within_8_km, 1) == earth.LAND).any(), place
