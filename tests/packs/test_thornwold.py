"""The woodland kit, built as a referee builds it and read back from its PDFs."""

import re
import subprocess
import sys
from collections import Counter
from urllib.parse import parse_qs, urlsplit

import pypdf
import pypdfium2
import pytest
import yaml

from printkit.core.diagnostics import DiagnosticCollector
from printkit.random_tables import load_tables
from printkit.runtime.files import BUNDLED_DIRECTORY

PACK = BUNDLED_DIRECTORY / "data" / "thornwold"
DATA = {path.stem: yaml.safe_load(path.read_bytes()) for path in (PACK / "data").iterdir()}
TABLES = {
    name: table for path in (PACK / "tables").iterdir() for name, table in yaml.safe_load(path.read_bytes()).items()
}
PAPERS = {"a4": (595, 842), "letter": (612, 792)}
PAGE_COUNTS = {"referee-screen": 4, "referee-screen-outside": 4, "hex-map": 2, "encounter-sheets": 6, "music-cues": 1}
PAGE_COUNTS |= {"zine-print": 1, "herb-cards": 2, "companion-cards": 1}


@pytest.fixture(scope="module", params=PAPERS)
def kit(request, tmp_path_factory):
    directory = tmp_path_factory.mktemp("kit") / request.param
    command = [sys.executable, "-m", "printkit", "build", PACK, "-o", directory, "--paper", request.param]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRINTKIT_CONFIG", str(directory.parent / "config"))
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")
    return directory


def extract_page_texts(kit, name):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(kit / f"{name}.pdf")]


def normalize_letters(text):
    return re.sub(r"[\W_]", "", text).casefold()


def find_missing_phrases(phrases, pages):
    """Of each phrase, the words outside any expression are looked for."""
    printed = normalize_letters("".join(pages))
    return [
        part
        for phrase in phrases
        for part in re.split(r"\{\{.*?\}\}", phrase)
        if normalize_letters(part) not in printed
    ]


def list_entries(name):
    source_entries = TABLES[name]["entries"]
    groups = source_entries.values() if isinstance(source_entries, dict) else source_entries
    flat = [entry for group in groups for entry in (group if isinstance(group, list) else [group])]
    return [entry if isinstance(entry, dict) else {"text": entry} for entry in flat]


def list_entry_values(*names, keys=("text",)):
    return [entry[key] for name in names for entry in list_entries(name) for key in keys]


def test_the_pack_is_only_data():
    assert {path.suffix for path in PACK.rglob("*") if path.is_file()} == {".yaml", ".svg", ".md"}


def test_pages_have_paper_size_and_are_filled(kit):
    for name, count in PAGE_COUNTS.items():
        document = pypdfium2.PdfDocument(kit / f"{name}.pdf")
        assert len(document) == count, name
        for page in document:
            assert tuple(sorted(map(round, page.get_size()))) == PAPERS[kit.name], name
            image = page.render(scale=0.4).to_pil().convert("L")
            left, top, right, bottom = image.point(lambda grey: 255 * (grey < 235)).getbbox()
            assert (right - left) * (bottom - top) > 0.75 * image.width * image.height, name


@pytest.mark.parametrize("name", ["referee-screen", "zine"])
def test_screen_and_zine_contain_all_tables(kit, name):
    shared = [
        "weather",
        "camp event",
        "town event",
        "rumour",
        "foraging",
        "herb",
        "reaction",
        "birth",
        "trade",
        "turning",
    ]
    expected = list_entry_values(*shared, *(f"{region} creature" for region in DATA["regions"]))
    expected += list_entry_values("personality", keys=("like", "dislike", "second dislike"))
    expected += [place["name"] for region in DATA["regions"].values() for place in region["places"]]
    assert find_missing_phrases(expected, extract_page_texts(kit, name)) == []


def test_each_region_has_21_encounters_with_nocturnal_ones_only_at_night(kit):
    pages = extract_page_texts(kit, "encounter-sheets")
    for (key, region), front, back in zip(DATA["regions"].items(), pages[::2], pages[1::2], strict=True):
        lines = re.findall(r"^(\d+) (Curiosity|Travel|Sign|Feature|Creature|Omen) ", front, re.MULTILINE)
        assert [int(number) for number, _ in lines] == list(range(1, 22))
        assert len({kind for _, kind in lines}) == 6
        day, night = front.split("By night")
        nocturnal = [entry["habit"] for entry in list_entries(f"{key} creature") if entry.get("when") == "night"]
        assert find_missing_phrases(nocturnal, [day]) == nocturnal != find_missing_phrases(nocturnal, [night])
        tables = [f"{key} {kind}" for kind in ("curiosity", "travel", "sign", "feature", "omen", "creature")]
        assert (
            find_missing_phrases([*list_entry_values(*tables), *(place["text"] for place in region["places"])], [back])
            == []
        )


def test_player_pages_omit_secrets(kit):
    places = [place["name"] for region in DATA["regions"].values() for place in region["places"]]
    referees, players = extract_page_texts(kit, "hex-map")
    assert find_missing_phrases(places, [referees]) == []
    assert find_missing_phrases([*places, "lease"], [players, *extract_page_texts(kit, "referee-screen-outside")]) == [
        *places,
        "lease",
    ]


def test_cards_contain_table_entries(kit):
    assert (
        find_missing_phrases(
            list_entry_values("herb", keys=("text", "look", "use", "catch")), extract_page_texts(kit, "herb-cards")
        )
        == []
    )
    keys = ("text", "like", "dislike", "second dislike", "gift", "breaks")
    assert (
        find_missing_phrases(list_entry_values("personality", keys=keys), extract_page_texts(kit, "companion-cards"))
        == []
    )


def test_each_cue_links_to_a_search_for_its_words(kit):
    (page,) = pypdf.PdfReader(kit / "music-cues.pdf").pages
    links = [note.get_object()["/A"]["/URI"] for note in page["/Annots"] if "/A" in note.get_object()]
    cues = [cue["words"] for scenes in DATA["music"]["cues"].values() for cue in scenes.values()]
    assert sorted(parse_qs(urlsplit(link).query)["q"][0] for link in links) == sorted(cues)


@pytest.mark.parametrize("region", DATA["regions"])
@pytest.mark.parametrize("night", ["no", "yes"])
def test_rolled_encounters_are_grammatical(region, night):
    tables = load_tables(PACK / "tables", DiagnosticCollector())
    for seed in range(30):
        results = tables.roll_table("encounter", 21, seed, {"region": region, "night": night})
        assert len(set(results)) == 21
        assert Counter(result.fields["kind"] for result in results)["Creature"] == 6
        for result in results:
            assert re.fullmatch(r"\**[A-Z\d].*\.\)?", result)
            assert not re.search(r"\b1 [a-z]|\b[Aa] [aeio]|\bA hour|  ", result)
            if result.fields["kind"] == "Creature":
                assert ("They are" in result) == result[2].isdigit()


def test_printed_roll_command_works_from_any_directory(printkit):
    assert len(printkit("roll", "data/thornwold", "encounter", "-n", 21).stdout.splitlines()) == 21
