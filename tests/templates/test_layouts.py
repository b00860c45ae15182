"""Layout files: expansion, diagnostics, limits and the pack sandbox."""

import re
import shutil

import pytest

from printkit.api.pack_outputs import create_pack_outputs
from printkit.config.manifest_entries import DOCUMENT_KEYS
from printkit.config.pack import open_pack
from printkit.core.diagnostics import InputError
from printkit.core.units import MM
from printkit.layout.elements.registry import ELEMENT_TYPES
from printkit.pipeline.options import parse_build_options
from printkit.runtime.files import BUNDLED_DIRECTORY
from printkit.templates import limits
from printkit.templates.common_options import COMMON_OPTIONS
from printkit.templates.syntax import CONTROL_KEYS, MACROS
from tests.support.typesetting import ExtractedPdf, typeset_sheet

MANUAL = (BUNDLED_DIRECTORY / "docs" / "layouts.md").read_text("utf-8")


def format_page_layout(*elements):
    """The first element is on line 3."""
    return "document:\n  - page:\n" + "".join(f"      - {element}\n" for element in elements)


def parse_reference_rows(heading):
    section = MANUAL.split(f"# {heading}\n")[1].split("\n#")[0]
    return [[re.findall("`(.*?)`", cell) for cell in row.split(" | ")] for row in re.findall(r"(?m)^\| `.*", section)]


def list_reference_names(heading):
    return sorted(name for row in parse_reference_rows(heading) for name in row[0])


def test_reference_lists_every_element_type_and_option():
    documented = {kind: sorted(row[2]) for row in parse_reference_rows("Elements") for kind in row[0]}
    assert documented == {name: sorted(kind.options) for name, kind in ELEMENT_TYPES.items()}
    assert list_reference_names("Options of every element") == sorted(COMMON_OPTIONS)
    assert list_reference_names("Repeating and reusing") == sorted([*CONTROL_KEYS, *MACROS])
    assert list_reference_names("The manifest") == sorted(DOCUMENT_KEYS)


def test_reference_explains_every_option():
    explained = set(list_reference_names("Options of some elements"))
    map_manual = (BUNDLED_DIRECTORY / "docs" / "maps.md").read_text("utf-8")
    element_options = {option for kind in ELEMENT_TYPES.values() for option in kind.options}
    assert explained <= element_options
    for row in parse_reference_rows("Elements"):
        for option in set(row[2]) - explained - set(row[1]):
            assert re.search(rf"`{option}[`:]|\b{option}:", map_manual), option


def test_reference_example_builds(tmp_path):
    for name, text in re.findall(r"(?s)```yaml\n# (\S+\.yaml)\n(.*?)```", MANUAL):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    (pdf,) = create_pack_outputs(open_pack(tmp_path), parse_build_options()).files
    assert ExtractedPdf(pdf.content).get_page_text(1).startswith("Trading post Rope 2 coins Fifty feet")


def test_repeat_if_let_part_and_slot_expand(tmp_path):
    parts = "parts: {boxed: ['{{ label }}', {slot: }, end]}\n"
    repeated = "{repeat: range(5), as: n, let: {twice: '{{ 2 * n }}'}, if: n % 2, text: '{{ loop.index }}={{ twice }}'}"
    pdf = typeset_sheet(
        tmp_path, parts + format_page_layout(f"{{part: boxed, with: {{label: start}}, content: [{repeated}]}}")
    )
    assert pdf.get_page_text(1) == "start 2=2 4=6 end"


def test_grow_distributes_row_width_and_column_height(tmp_path):
    row = "{row: [{text: a, width: 30mm}, {text: b, grow: 2}, c], gap: 3mm}"
    pdf = typeset_sheet(tmp_path, format_page_layout(row, "{space: , grow: 1}", "foot"))
    assert [pdf.find_last_word(text).left / MM for text in "abc"] == pytest.approx([12, 45, 148], abs=0.1)
    assert pdf.find_last_word("foot").y / MM == pytest.approx(297 - 12, abs=2)


def test_text_shrinks_to_fit_its_box(tmp_path):
    assert (
        7
        <= typeset_sheet(tmp_path, format_page_layout(f"{{text: {'word ' * 24}, width: 50mm, height: 15mm}}"))
        .find_last_word("word")
        .size
        < 10.5
    )


def test_data_is_not_evaluated_as_template(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "game.yaml").write_text("name: '{{ 7*7 }} {page:x} <b>'")
    assert typeset_sheet(tmp_path, format_page_layout("'{{ game.name }}'")).get_page_text(1) == "{{ 7*7 }} {page:x} <b>"


@pytest.mark.parametrize(
    ("element", "message"),
    [
        ("{txt: a}", "Did you mean “text”"),
        ("{text: a, colr: red}", "Did you mean “colour”"),
        ("{text: a, row: []}", "both “text” and “row”"),
        ("{text: a, size: big}", "not a length"),
        ("{text: a, colour: puce}", "not a colour"),
        ("{text: a, style: titel}", "Did you mean “title”"),
        ("{text: a, font: comic}", "no font “comic”"),
        ("{text: '{{ nothing }}'}", "nothing"),
        ("{text: a, repeat: 5}", "not a list"),
        ("{part: lost}", "no part “lost”"),
        ("{image: lost.png}", "no file “lost.png”"),
        ("{canvas: [a]}", "needs a height"),
        ("{table: [a]}", "holds rows"),
        ("{table: [{row: [a, b]}], widths: auto}", "1 values for 2 columns"),
        ("{page: [a]}", "cannot go here"),
        ("{text: a, link: 'javascript:x'}", "not a link"),
        (f"{{text: {'word ' * 200}, height: 10mm}}", "Cut about"),
    ],
    ids=lambda value: value[:24],
)
def test_error_reports_its_line(tmp_path, element, message):
    with pytest.raises(InputError, match=rf"sheet\.yaml:3\b.*{message}"):
        typeset_sheet(tmp_path, format_page_layout(element))


def test_all_errors_are_reported_together(tmp_path):
    with pytest.raises(InputError) as error_info:
        typeset_sheet(tmp_path, format_page_layout("{txt: a}", "{text: a, size: big}", "{part: lost}"))
    assert sorted(diagnostic.location.line for diagnostic in error_info.value.diagnostics) == [3, 4, 5]


def test_recursive_part_is_rejected(tmp_path):
    with pytest.raises(InputError, match="Does a part use itself"):
        typeset_sheet(
            tmp_path, "parts: {again: [{part: again}, {part: again}]}\n" + format_page_layout("{part: again}")
        )


def test_number_of_outputs_in_a_pack_is_limited(tmp_path, printkit):
    entries = "".join(f"  deck{index}: {{from: deck.csv}}\n" for index in range(1001))
    (tmp_path / "pack.yaml").write_text(f"decks:\n{entries}")
    assert "the limit is 1,000" in printkit("build", ".", status=1).stderr


def test_element_count_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ELEMENTS", 5000)
    with pytest.raises(InputError, match="over 5,000 elements"):
        typeset_sheet(
            tmp_path, format_page_layout("{repeat: range(999), group: [{repeat: range(999), group: [{space: }]}]}")
        )


@pytest.mark.parametrize(
    ("layout", "limit"),
    [
        (format_page_layout("{repeat: range(9999), qr: 'code {{ item }}'}"), "1,000,000 QR code modules"),
        (format_page_layout("{repeat: range(3), map: {trees: '1.1:200.200'}}"), "100,000 map cells"),
        (format_page_layout("{repeat: range(80), qr: \"{{ item ~ 'x' * 990 }}\"}"), "1,000,000 QR code modules"),
        ("styles: {map: {ground: {trees: '1.1:200.200'}}}\n" + format_page_layout(*["map:"] * 3), "100,000 map cells"),
        (format_page_layout("{repeat: range(300), track: 200}"), "50,000 boxes"),
        (format_page_layout("{repeat: range(300), path: [], hatch: 0.1}"), "500,000 hatching lines"),
        (format_page_layout("{repeat: range(1600), text: \"{{ 'owl ' * 2500 }}\"}"), "15,000,000 characters"),
        ("document: [{repeat: range(20001), page: []}]", "20,000 pages"),
    ],
)
def test_limits_bound_the_total_cost_of_expensive_elements(tmp_path, layout, limit):
    with pytest.raises(InputError, match=limit):
        typeset_sheet(tmp_path, layout)


def test_if_accepts_yes_and_no(tmp_path):
    assert (
        typeset_sheet(tmp_path, format_page_layout("{text: shown, if: Yes}", "{text: hidden, if: no}")).get_page_text(1)
        == "shown"
    )


@pytest.mark.parametrize("prefix", ["../../", "ABSOLUTE/", "link/"])
@pytest.mark.parametrize(
    "layout",
    [
        format_page_layout("{prose: PREFIXsecret.md}"),
        format_page_layout("{image: PREFIXsecret.svg}"),
        format_page_layout("{text: a, font: PREFIXsecret.ttf}"),
        "use: PREFIXsecret.yaml\n" + format_page_layout("a"),
        "icons: {key: PREFIXsecret.svg}\n" + format_page_layout("'a :key:'"),
    ],
    ids=["prose", "image", "font", "use", "icon"],
)
def test_pack_cannot_read_outside_its_directory(tmp_path, layout, prefix):
    private, pack = tmp_path, tmp_path / "downloads" / "pack"
    pack.mkdir(parents=True)
    (private / "secret.md").write_text("private")
    (private / "secret.yaml").write_text("colours: {}")
    shutil.copy(BUNDLED_DIRECTORY / "layouts" / "art" / "fleuron.svg", private / "secret.svg")
    shutil.copy(BUNDLED_DIRECTORY / "fonts" / "courier-prime" / "CourierPrime_400Regular.ttf", private / "secret.ttf")
    (pack / "link").symlink_to(private)
    with pytest.raises(InputError, match="leads outside"):
        typeset_sheet(pack, layout.replace("PREFIX", prefix.replace("ABSOLUTE", private.as_posix())))


def test_inline_child_accepts_only_text_options(tmp_path):
    pdf = typeset_sheet(tmp_path, format_page_layout('text: ["small ", {text: large, size: 20pt}]'))
    assert (pdf.find_last_word("small").size, pdf.find_last_word("large").size) == (10.5, 20)
    with pytest.raises(InputError, match=r"sheet.yaml:3: “fill” cannot apply to part of a paragraph"):
        typeset_sheet(tmp_path, format_page_layout("text: [{text: boxed, fill: wash}]"))


@pytest.mark.parametrize("expression", ["range(100000)|length", "rolled('coin', 5000)|length"])
def test_expressions_share_one_budget(tmp_path, monkeypatch, expression):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_COST", 3_000_000)
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "coin.yaml").write_text("coin: [heads, tails]", "utf-8")
    element = '{repeat: "{{ range(%d) }}", text: "{{ %s }}"}'
    assert typeset_sheet(tmp_path, format_page_layout(element % (2, expression))).get_page_text(1)
    with pytest.raises(InputError, match=r"sheet.yaml:3: .*expressions exceed their total limit"):
        typeset_sheet(tmp_path, format_page_layout(element % (100_000, expression)))


@pytest.mark.parametrize(
    "box",
    [
        "{height: 20, column: [Words, {column: [INNER]}]}",
        "{row: [{column: [INNER], fill: wash}, {space: TALL, width: 1}]}",
    ],
)
def test_nested_box_layout_attempts_are_limited(tmp_path, monkeypatch, box):
    monkeypatch.setattr("printkit.layout.node.MAX_LAYOUT_ATTEMPTS", 50)
    boxes = (box.replace("INNER", f"{{part: p{index}}}").replace("TALL", str(40 + 25 * index)) for index in range(18))
    parts = "".join(f"  p{index}: [{source}]\n" for index, source in enumerate(boxes, 1))
    with pytest.raises(InputError, match=r"\b50 (times|attempts)"):
        typeset_sheet(tmp_path, f"parts:\n  p0: [Words]\n{parts}" + format_page_layout("{part: p18}"))


def test_macro_option_is_converted_by_each_element_type(tmp_path):
    layout = "book: yes\ndocument: [{page: [a]}, {group: [{page: [{group: [{list: [b]}], start: 7}]}], start: right}]"
    assert typeset_sheet(tmp_path, layout).get_page_text(3) == "7. b"
