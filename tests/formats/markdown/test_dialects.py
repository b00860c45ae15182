"""Other tools' syntax gives the same content tree as printkit's own."""

import json
import re
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from printkit.core.content import get_plain_text, walk_elements
from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.formats.markdown import parse_markdown
from printkit.formats.markdown.dialects.detection import DIALECT_NAMES
from tests.support.markdown import (
    get_all_text,
    list_cells,
    list_role_spans,
    list_styled_spans,
    parse_blocks,
    summarize_blocks,
)


def list_styles(blocks):
    return [block.options.get("style") for block in blocks]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\n\n{{note\nb\n}}", "homebrewery"),
        ("___\n> ## Rat", "homebrewery-legacy"),
        ("See [[Cellar]].", "obsidian"),
        ("**Mud** Slow.\n**Ice** Slippery.", "obsidian"),
        ("a\\index{a}", "pandoc"),
        ("!!! note\n    a", "mkdocs"),
        ("import A from 'a';", "docusaurus"),
        ("One sentence.\nAnother, with `[[code]]`, [[2d6]] and {{ a }}.\n\\page", ""),
    ],
)
def test_dialect_is_detected_and_reported(text, expected):
    diagnostics = DiagnosticCollector()
    assert parse_markdown(text, "a.md", diagnostics).dialect.name == expected
    assert [note.code for note in diagnostics.diagnostics].count("dialect-assumed") == bool(expected)


def test_wrapped_lines_are_joined_despite_obsidian_syntax():
    line = "The caravan leaves at dawn, when the salt is still cold enough to bear"
    assert summarize_blocks(parse_blocks(f"{line}\na wagon. %%a%%")) == [f"{line} a wagon."]
    assert summarize_blocks(parse_blocks("Row, row\nyour boat. %%a%%")) == ["Row, row\nyour boat."]


def test_dialect_setting_overrides_evidence():
    text = "**Mud** Slow.\n**Ice** Slippery."
    assert summarize_blocks(parse_blocks(text)) == ["Mud Slow.", "Ice Slippery."]
    assert summarize_blocks(parse_blocks(text, dialect="commonmark")) == ["Mud Slow. Ice Slippery."]
    with pytest.raises(InputError, match="Did you mean “obsidian”"):
        parse_blocks(text, dialect="obsidain")


@pytest.mark.parametrize("dialect", DIALECT_NAMES)
def test_code_is_literal_in_every_dialect(dialect):
    code = "{{note\n[[a]] %%b%% ==c== ^d^ $e$ \\index{f} x :: y\n!!! tip\n    g\n}}\n<!-- h -->"
    blocks = parse_blocks(f"`%%` a `%%`\n\n```\n{code}\n```\n\n    [[i]] ==j==", dialect=dialect)
    assert summarize_blocks(blocks) == ["%% a %%", {"code": code}, {"code": "[[i]] ==j=="}]


def test_line_numbers_survive_translation():
    text = "%%\na\n%%\n{{note\nb\n}}\n| c ||\n|-|-|\n| d | e |\n\n[x]: y\nz\n\n![](gone.png)"
    parse_blocks(text, (14, "missing-file"), dialect="homebrewery")


def test_comment_line_does_not_end_a_table():
    (table,) = parse_blocks("| a |\n|-|\n| b |\n%% | hidden | %%\n| c |\n^table-id")
    assert list_cells(table) == [["a"], ["b"], ["c"]]


@pytest.mark.parametrize("opener", ["%%", "<!--"])
def test_unclosed_comment_hides_the_rest_with_a_warning(opener):
    assert summarize_blocks(parse_blocks(f"100% a\n\n{opener} b\n\nc", (3, "never closed"))) == ["100% a"]


def test_homebrewery_blocks_become_boxes():
    blocks = parse_blocks(
        "{{note\n##### Tides\na\n}}\n{{descriptive\nb\n}}\n{{classTable,frame,wide\nc\n}}\n::\n"
        "**Range** :: 30 feet\n{{text-align:center\nd\n}}\n{{toc,wide\n- [x 3](#p3)\n}}\n"
        "{{pageNumber,auto}}\n{{footnote PART 1 | A}}\n<style>p {}</style>"
    )
    assert list_styles(blocks[:6]) == ["sidebar", "readaloud", None, "spacer", "spacer", "definition-line"]
    assert list_styles(blocks[0].children) == ["box-title", None]
    assert (blocks[2].options["span"], blocks[6].options["align"], blocks[7].kind) == (True, "centre", "contents")
    assert get_all_text(blocks) == "Tides a b c Range 30 feet d"


def test_homebrewery_inline_syntax_sets_styles_and_icons():
    text = "{{color:red,font-weight:bold a}} *b* {color:#003300} {{color:white c}} H^^2^^O 3^rd^ :df_d20: :df_d6_4:"
    (block,) = parse_blocks(f"{text} {{{{fas,fa-tint}}}}", (1, "Font Awesome"), dialect="homebrewery")
    assert list_styled_spans(block) == [
        *[("a", "strong", "colour-ff0000"), ("b", "colour-003300", "emphasis")],
        *[("2", "subscript"), ("rd", "superscript")],
    ]
    assert [target for _, target in list_role_spans([block], "icon")] == ["die-d20", "die4"]


def test_homebrewery_table_merges_cells():
    (table,) = parse_blocks(
        "| Level | Slots ||\n| ^| 1st | 2nd |\n|:-|:-:|:-:|\n| 1 | a ||\n| 2 ^| b | c |", dialect="v3"
    )
    assert list_cells(table) == [["Level", "Slots"], ["1st", "2nd"], ["1 2", "a"], ["b", "c"]]
    assert [cell.options for cell in table.children[0].children] == [{"down": 2}, {"across": 2}]
    assert table.options["header"] == 2


def test_homebrewery_variables_are_hoisted_and_evaluated():
    text = (
        "$[foe] has $[hp * 2 + 1], $[toRomans(hp)], $[toWordsCaps(hp)], $[signed(floor(hp / 3))], $[gone]. [site]\n\n"
        "[foe]: *Old* $[kind]\n[kind]: Rat\n[hp]: 7\n[site]: https://example.org\n\n$[mp](9) $[mp]"
    )
    blocks = parse_blocks(text, (1, "“gone” has no value"), dialect="v3")
    assert summarize_blocks(blocks) == ["Old Rat has 15, VII, Seven, +2, . site", "9 9"]
    assert list_role_spans(blocks, "link") == [("site", "https://example.org")]


@pytest.mark.parametrize("text", ["[a]: $[a]$[a]", "".join(f"[v{n + 1}]: {f'$[v{n}]' * 9}\n" for n in range(12))])
def test_variable_expansion_is_limited(text):
    with pytest.raises(InputError, match="Variables expand"):
        parse_blocks(f"[v0]: x\n{text}", dialect="homebrewery")


def test_homebrewery_cover_and_metadata_become_settings():
    text = (
        "```metadata\ntitle: Draft 3\ndescription: Damp.\nrenderer: V3\ntheme: 5ePHB\n```\n\n```css\n.page {}\n```\n\n"
        "{{frontCover}}\n# The Well\n## An evening\n___\n{{banner HOMEBREW}}\n{{footnote\nFor three.\n}}\n\\page\n# One"
    )
    manuscript = parse_markdown(text, "a.md", DiagnosticCollector())
    assert summarize_blocks(manuscript.blocks) == [{"heading": "One"}]
    assert manuscript.settings == {
        **{"title": "The Well", "subtitle": "An evening", "date": "HOMEBREW\nFor three."},
        **{"blurb": "Damp.", "dialect": "homebrewery"},
    }


def test_legacy_homebrewery_quotes_become_notes_and_stat_blocks():
    note, column_break, monster, box = parse_blocks(
        "> ##### Tides\n> a\n\n```\n```\n\n___\n___\n> ## Rat\n>*Tiny beast*\n> ___\n> - **Armor Class** 10\n\n"
        "<div class='descriptive'>\nb\n</div>\n\n<div class='pageNumber'>1</div>"
    )
    assert (list_styles([note, box]), column_break.options) == (["sidebar", "readaloud"], {"to": "column"})
    assert (monster.kind, get_plain_text(monster.spans), monster.options["span"]) == ("stat-block", "Rat", True)
    assert summarize_blocks(monster.children) == ["Tiny beast", {"rule": []}, "Armor Class 10"]


def test_flow_ignores_page_and_column_breaks():
    assert summarize_blocks(parse_blocks("a\n\\page\nb\n\\column\nc", dialect="homebrewery flow")) == ["a", "b", "c"]


def test_obsidian_inline_syntax():
    blocks = parse_blocks(
        "# Cellar\n[[#Cellar|down]] ==wet== [[#^damp]] a.^[Not *dry*.] ^damp\n\n| x |\n|-|\n| [[#Cellar\\|y]] |"
    )
    assert list_role_spans(blocks, "link") == [("down", "#cellar"), ("damp", "#block-damp"), ("y", "#cellar")]
    assert list_styled_spans(blocks[1]) == [("wet", "highlight")]
    assert summarize_blocks(blocks[1].options["notes"]["1"]) == ["Not dry."]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        *[
            ("> [!faq]- Why *so*?\n> a", "Why so?"),
            ("> [!my-type]\n> a", "My type"),
            ("```ad-tip\ntitle: T\na\n```", "T"),
        ],
        *[('!!! danger "T"\n\n    a', "T"), ("??? tip\n    a", "Tip"), ('=== "T"\n    a', "T")],
        ("import A from 'a';\n\n<Tabs>\n<TabItem value='t' label='T'>\na\n</TabItem>\n</Tabs>", "T"),
    ],
)
def test_callout_becomes_titled_sidebar(text, title):
    box, after = parse_blocks(f"{text}\n\nb")
    assert (box.options["style"], summarize_blocks([*box.children, after])) == ("sidebar", [title, "a", "b"])


def test_statblock_fence_becomes_stat_block():
    (block,) = parse_blocks(
        "```statblock\nname: Rat\nlayout: Basic\nsize: Tiny\ntype: beast\nhp: 2\nhit_dice: 1d4\nac: 10\n"
        "stats: [2, 11, 9, 2, 10, 14]\nsaves:\n  - dex: 2\nactions:\n  - name: Bite\n    desc: One. %%or two%%\n```"
    )
    *lines, table, saves, section, action = block.children
    assert summarize_blocks(lines) == ["Tiny beast", "Armor Class 10", "Hit Points 2 (1d4)"]
    assert list_cells(table)[1] == ["2 (-4)", "11 (+0)", "9 (-1)", "2 (-4)", "10 (+0)", "14 (+2)"]
    assert summarize_blocks([saves, section, action]) == ["Saving Throws Dex +2", "Actions", "Bite. One."]


@pytest.mark.parametrize(
    "text",
    [
        "```dataview\nLIST\n```",
        "![[song.mp3]]",
        "{% include banner.html %}",
        "\\begin{tikzpicture}\\draw;\\end{tikzpicture}",
    ],
)
def test_unsupported_markup_is_reported_and_not_printed(text):
    assert summarize_blocks(parse_blocks(f"a\n\n{text}", (3, "unsupported-markup"))) == ["a"]


PANDOC_TABLES = {
    "simple": "  Roll  Loot        Worth\n------  ----------  -----\n     1  Wet rope      2\n    12  剣            30",
    "headless": "-----  ------\n1      Rope\n2      Lamp\n-----  ------",
    "multiline": (
        "------------------------\n Name      What it\n           does\n--------   -------------\n"
        "Rope       Ties things\n           together.\n\nLamp       Shines.\n------------------------"
    ),
    "grid": (
        "+------+-------------+\n| Name | Use         |\n+======+======+======+\n| Rope | tie  | haul |\n"
        "| coil +------+------+\n|      | climb       |\n+------+-------------+"
    ),
    "org": "| a | b |\n|---+---|\n| 1 | 2 |",
}
EXPECTED_CELLS = {
    "simple": [["Roll", "Loot", "Worth"], ["1", "Wet rope", "2"], ["12", "剣", "30"]],
    "headless": [["1", "Rope"], ["2", "Lamp"]],
    "multiline": [["Name", "What it does"], ["Rope", "Ties things together."], ["Lamp", "Shines."]],
    "grid": [["Name", "Use"], ["Rope coil", "tie", "haul"], ["climb"]],
    "org": [["a", "b"], ["1", "2"]],
}


@pytest.mark.parametrize("form", PANDOC_TABLES)
@pytest.mark.parametrize("template", ["{}\n\nTable: Gear\n\nz", ": Gear\n\n{}\n\nz"])
def test_pandoc_table_has_cells_and_caption(form, template):
    caption, table, after = parse_blocks(template.format(PANDOC_TABLES[form]))
    assert (summarize_blocks([caption, after]), caption.options["style"]) == (["Gear", "z"], "table-caption")
    assert list_cells(table) == EXPECTED_CELLS[form]


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
@pytest.mark.parametrize("writer", ["simple_tables", "multiline_tables", "grid_tables"])
def test_tables_written_by_pandoc_round_trip(writer):
    cells = [["d6", "Found", "Worth"], ["1", "a rope that is " + "very " * 20 + "long", "2"], ["12", "é 剣", "-"]]
    html = "<table>" + "".join(
        "<tr>" + "".join(f"<{tag} align=right>{cell}</{tag}>" for cell in row) + "</tr>"
        for tag, row in zip(("th", "td", "td"), cells, strict=True)
    )
    extensions = "-simple_tables-multiline_tables-grid_tables-pipe_tables+" + writer
    command = ["pandoc", "-f", "html", "-t", f"markdown{extensions}"]
    markdown = subprocess.run(
        command, input=html + "</table>", capture_output=True, encoding="utf-8", check=True
    ).stdout
    (table,) = parse_blocks(markdown)
    assert (list_cells(table), table.options["header"], table.options["aligns"][0]) == (cells, 1, "right"), markdown


def test_definition_list_has_terms_and_definitions():
    blocks = parse_blocks("Stunned\n: Lose a turn.\n\n    And drop it.\n\nProne\n\n: Crawl.\n\n:skull: is an icon")
    assert list_styles(blocks) == ["term", "definition", "term", "definition", None]
    assert get_all_text(blocks) == "Stunned Lose a turn. And drop it. Prone Crawl. :skull: is an icon"


def test_latex_commands_are_translated():
    blocks = parse_blocks(
        "\\textbf{Bold \\emph{both}} x^2^ $a_1 \\times \\frac{b+1}{2}$\n\\small\nin C:\\games\\index{traps!pit}"
        " \\odd{kept} costs $5 or $6\n\n\\clearpage\n\n"
        "```{=latex}\n\\begin{tabular}{lr} % private\nA & B \\\\ \\hline\n1 & 2\\% \\\\\n\\end{tabular}\n```",
        (3, "\\odd"),
    )
    assert summarize_blocks(blocks[:2]) == ["Bold both x2 a1 × (b+1)/2 in C:\\games kept costs $5 or $6", {"break": []}]
    assert list_role_spans(blocks, "index") == [("", "traps > pit")]
    assert (list_cells(blocks[2]), blocks[2].options["header"]) == ([["A", "B"], ["1", "2%"]], 1)


def test_srd_creature_becomes_stat_block_up_to_next_heading():
    blocks = parse_blocks(
        "## Rat\n\n*Tiny beast*\n\n**Armor Class** 10\n\n**Hit Points** 1\n\n###### Actions\n\n***Bite***. One.\n\n"
        "## Fighter\n\n**Hit Dice** 1d10\n\n**Armor** All"
    )
    assert [block.kind for block in blocks] == ["stat-block", "heading", "text", "text"]
    assert list_styles(blocks[0].children) == ["stat-type", "stat-line", "stat-line", "stat-section", "stat-line"]


# Syntax that can surround a word without legitimately hiding it.
VISIBLE_MARKUP = [
    *[
        "\n",
        "\n",
        "\n\n",
        "\n    ",
        "\n- ",
        "\n> ",
        "\n# ",
        "\n: ",
        "\n|-|-|\n",
        "|",
        "||",
        "^",
        "^^",
        "*",
        "`",
        "==",
        "~",
    ],
    *[
        "\n{{note\n",
        "\n{{monster\n",
        "\n}}\n",
        "{{color:red ",
        "}}",
        " :: ",
        "\n::\n",
        "\n___\n",
        "[[",
        "]]",
        "^[",
        "]",
    ],
    *["\n> [!tip] ", "\n!!! note\n    ", "\n::: stat-block ", "\n:::\n", "\n---- ----\n", "\n-------\n", "\nTable: "],
    *[
        "\n+---+---+\n",
        "\n| ",
        "\\textbf{",
        "}",
        "$",
        "\n```\n",
        "\n\\page\n",
        "**AC** ",
        "**HP** ",
        "\n{{frontCover}}\n",
    ],
]


def join_tokens(tokens):
    return "".join(token or f" w{number}w " for number, token in enumerate(tokens))


def get_printed_text(text, dialect):
    manuscript = parse_markdown(f"---\ndialect: {dialect}\n---\n{text}", "a.md", DiagnosticCollector())
    spans = [span for element in walk_elements(manuscript.blocks) for span in element.spans]
    return get_all_text(manuscript.blocks) + json.dumps([manuscript.settings, [span.target for span in spans]])


TOKEN_LISTS = st.lists(st.sampled_from([*VISIBLE_MARKUP, *[None] * 25]), max_size=24)


@settings(max_examples=200)
@given(TOKEN_LISTS, st.sampled_from(DIALECT_NAMES))
def test_no_word_is_dropped_in_any_dialect(tokens, dialect):
    text = join_tokens(tokens)
    printed = get_printed_text(text, dialect)
    assert set(re.findall(r"w\d+w", printed)) == set(re.findall(r"w\d+w", text))
    assert not re.search("[\ufdd0-\ufdef\U0010ff00-\U0010ff7f]", printed)


@settings(max_examples=200)
@given(
    TOKEN_LISTS,
    TOKEN_LISTS,
    st.sampled_from(["%% %%", "<!-- -->", "{/* */}", "{>> <<}", "{%comment%} {%endcomment%}"]),
    st.sampled_from(DIALECT_NAMES),
)
def test_comment_is_never_printed(outside, inside, delimiters, dialect):
    opener, closer = delimiters.split()
    surroundings = join_tokens(token for token in outside if "`" not in (token or ""))
    text = f"{surroundings} {opener} secret {join_tokens(inside)} secret {closer} a {opener}secret{closer}"
    assert "secret" not in get_printed_text(text, dialect)


def test_pandoc_citation_warns_and_lettered_items_start_lines(printkit, tmp_path):
    (tmp_path / "rules.md").write_text("Roll [see @guide, p. 3], or [mail@home].\n\na. Run\nb. Hide\n", "utf-8")
    output = printkit("booklet", "rules.md", "--dialect", "pandoc", "-o", "rules.pdf").stdout
    assert output.count("citation") == 1 and "warning: rules.md:1: The citation" in output
    text = "\n".join(page.extract_text() for page in PdfReader(tmp_path / "rules.pdf").pages)
    assert "Roll (see guide, p. 3), or [mail@home]." in text and "\nb. Hide" in text
