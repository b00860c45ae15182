import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.core.content import Span, get_plain_text, walk_elements
from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.formats.markdown import parse_markdown, read_markdown
from printkit.runtime.files import SandboxedDirectory
from tests.support.markdown import assert_diagnostics, list_cells, list_role_spans, parse_blocks, summarize_blocks


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_front_matter_and_blocks_have_line_numbers(newline):
    text = '\ufeff\n---\nTitle: Café\nLANGUAGE: de\n---\n# Über\n\n"a"\n\n- b\n- c\n'.replace("\n", newline)
    settings, blocks, *_ = parse_markdown(text, "rules.md", DiagnosticCollector())
    assert settings == {"title": "Café", "language": "de"}
    assert [value.location.line for value in settings.values()] == [3, 4]
    assert summarize_blocks(blocks)[1] == "„a“"
    assert [(block.kind, block.location.line) for block in walk_elements(blocks)] == [
        *[("heading", 6), ("text", 8), ("list", 10), ("item", 10), ("text", 10), ("item", 11), ("text", 11)]
    ]


@pytest.mark.parametrize("text", ["---\nA tale\n---\n", "---\n# A tale\n---\n", "---\n\nA tale"])
def test_leading_rule_is_not_front_matter(text):
    assert [get_plain_text(block.spans) for block in parse_blocks(text) if block.kind != "rule"] == ["A tale"]


def test_duplicate_setting_is_an_error():
    parse_blocks("---\ntitle: a\nTitle: b\n---\n", (3, "error"))


def test_commonmark_blocks_become_elements():
    blocks = parse_blocks('3. a\n   - [x] b\n\n> c\nd  \ne<br>f\n\n***\n```py\n  g  "--"\n\nh\n```\n')
    assert summarize_blocks(blocks) == [
        {"list": [{"item": ["a", {"list": [{"item": ["☑ b"]}]}]}]},
        {"column": ["c d\ne\nf"]},
        {"rule": []},
        {"code": '  g  "--"\n\nh'},
    ]
    assert [block.options for block in blocks[:2]] == [{"start": 3}, {"style": "quote"}]


@pytest.mark.parametrize(
    ("text", "styles"),
    [
        *[("***x***", {"strong", "emphasis"}), ("`x`", {"code"}), ("~~x~~", {"strike"}), ("<U>x</U>", {"underline"})],
        *[("<sup>x</sup>", {"superscript"}), ("<b><sub>x</sub></b>", {"strong", "subscript"})],
        *[("[x]{.smallcaps}", {"small-caps"}), ('<span style="font-variant: small-caps">x</span>', {"small-caps"})],
    ],
)
def test_inline_markup_sets_styles(text, styles):
    (block,) = parse_blocks(text + "y")
    assert [(span.text, set(span.styles)) for span in block.spans] == [("x", styles), ("y", set())]


def test_smart_punctuation_skips_code_urls_and_escapes():
    (block,) = parse_blocks(r""""*a*" 1--2---3... `"--"` https://a.org/b--c's. \"d\" \-\- \{page:e} \:f: ----""")
    assert get_plain_text(block.spans) == """“a” 1–2—3… "--" https://a.org/b--c's. "d" -- {page:e} :f: ----"""
    assert list_role_spans([block], "link", "page", "icon") == [("https://a.org/b--c's",) * 2]


def test_headings_have_unique_ids():
    blocks = parse_blocks(
        "# Set up!\n## Set up\n# B {#set-up-1 .big}\n# Cost {2}\n# C {#set-up-1}\n# ♠", (5, "already used")
    )
    assert [block.options["id"] for block in blocks] == ["set-up", "set-up-2", "set-up-1", "cost-2", "c", "section"]
    assert blocks[2].options == {"level": 1, "id": "set-up-1", "style": "big"}
    assert get_plain_text(blocks[3].spans) == "Cost {2}"


def test_links_resolve_to_headings_and_anchors():
    blocks = parse_blocks(
        "[a](#CAF%C3%A9----TEA) [b](#old) [c](rules.md#here) <me@a.org> [d](HTTP://a.org) {page:OLD} {where: far}\n\n"
        '<a name="old"></a>\n# Café -- tea {#drinks}\n\n<p id="Here">x</p>'
    )
    assert list_role_spans(blocks, "link", "page", "where") == [
        *[("a", "#drinks"), ("b", "#drinks"), ("c", "#Here"), ("me@a.org", "mailto:me@a.org")],
        *[("d", "HTTP://a.org"), ("", "drinks"), ("", "far")],
    ]
    assert blocks[2].options["id"] == "Here"


@pytest.mark.parametrize("target", ["#gone", "other.md", "javascript:x", "file:///a#b"])
def test_dead_link_becomes_plain_text(target):
    assert parse_blocks(f"# b\n[*a*]({target})", (2, "plain text"))[1].spans == (Span("a", ("emphasis",)),)


def test_link_definitions_and_their_comment_idiom_do_not_print():
    (block,) = parse_blocks(
        "# [a] [b] {#c}\n\n[a]: <https://a.org> 'A'\n[b]: #c\n[d]: ../d\n[e]: e.png\n[//]: <> (aside)"
    )
    assert list_role_spans([block], "link") == [("a", "https://a.org"), ("b", "#c")]


def test_excess_dead_links_are_summarized():
    text = "".join(f"[a](#x{number})\n\n" for number in range(20))
    parse_blocks(text, *[(line, "Nothing here") for line in range(1, 11, 2)], (11, "15 more"))


def test_pack_prose_defers_unknown_link_targets():
    assert list_role_spans(parse_blocks("[a](#far)", expressions=True), "link") == [("a", "#far")]


def test_index_terms_and_icons_have_roles():
    (block,) = parse_blocks("{index:traps}\n\nA {^pit\ntrap} :Skull: at 10:30:45")
    assert get_plain_text(block.spans) == "A pit trap :Skull: at 10:30:45"
    assert list_role_spans([block], "index", "icon") == [("", "traps"), ("", "pit trap"), (":Skull:", "skull")]


def test_index_term_between_spaces_leaves_one_space():
    (block,) = parse_blocks("{index:start} A pit {index:traps} opens")
    assert get_plain_text(block.spans) == "A pit opens"


def test_footnotes_are_numbered_in_order_of_use_and_none_is_lost():
    text = (
        "a[^z] b[^Y] c[^none]\n\n[^y]: why[^in]\n[^z]: zed\n\n    more\n[^in]: inner[^y]\n[^spare]: kept\n[^z]: again"
    )
    blocks = parse_blocks(text, (1, "missing-footnote"), (8, "never used"), (9, "twice"))
    assert summarize_blocks(blocks) == ["a1 b2 c[^none]", "3 inner2", "spare kept", "z again"]
    assert list_role_spans(blocks, "note") == [("1", "1"), ("2", "2")]
    notes = {number: summarize_blocks(note) for number, note in blocks[0].options["notes"].items()}
    assert notes == {"1": ["zed", "more"], "2": ["why3"]}


def test_expressions_are_not_parsed_as_markdown():
    text = "**{{ a*b*c | f('x--y') }}**'s {{ d\n+ e }} `{{ f }}`\n\n| {{ g | h }} |\n|---|"
    blocks = parse_blocks(text, expressions=True)
    assert [target for _, target in list_role_spans(blocks, "value")] == ["a*b*c | f('x--y')", "d\n+ e", "g | h"]
    assert blocks[0].spans[0].styles == ("strong",)
    assert blocks[0].spans[1].text == "’s "
    assert blocks[0].spans[-1] == Span("{{ f }}", ("code",))
    assert blocks[1].location.line == 4
    assert parse_blocks("{{ 7*7 }}")[0].spans == (Span("{{ 7*7 }}"),)


def test_directives_create_boxes_breaks_and_parts():
    blocks = parse_blocks(
        "a\n::: Sidebar A *title*\n- b\n:::: span\nc\n::::\n:::\n::: pagebreak\n:::\n\\column\n"
        '::: part roll table=names title="Two words"\n::: contents\n::: index\n\n> [!TIP]\n> d'
    )
    assert summarize_blocks(blocks[:2]) == [
        "a",
        {"column": ["A title", {"list": [{"item": ["b"]}]}, {"column": ["c"]}]},
    ]
    assert [child.options for child in blocks[1].children] == [{"style": "box-title"}, {}, {"span": True}]
    assert [(block.kind, block.options) for block in blocks[1:]] == [
        ("column", {"style": "sidebar"}),
        ("break", {"to": "page"}),
        ("break", {"to": "column"}),
        ("part", {"name": "roll", "arguments": {"table": "names", "title": "Two words"}}),
        ("contents", {}),
        ("index", {}),
        ("column", {"style": "sidebar"}),
    ]
    assert summarize_blocks(blocks[-1].children) == ["Tip", "d"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\n\n::: pagebrake\nb", (3, "error: rules.md:3: The “pagebrake” box is never closed")),
        ("a\n:::", (2, "no box to close")),
        ("::: part", (1, "no name")),
        ("::: part a b", (1, "“b” is not a key")),
        ("::: index of spells", (1, "“of spells” cannot follow")),
        ("| a | b |\n|---|\n| 1 | 2 |", (1, "looks like a table")),
        ("<table><tr><td>a\n\nb", (1, "never closed")),
    ],
)
def test_invalid_markup_is_reported_with_its_line(text, expected):
    parse_blocks(text, expected)


def test_custom_syntax_is_literal_in_code():
    code = '::: sidebar\n\\page\n{.x}\n<name> {{ a }} \\" {page:a}\n[a]: b\n![c](d e.png)'
    assert summarize_blocks(parse_blocks(f"```\n{code}\n```", expressions=True)) == [{"code": code}]


def test_classes_set_styles_except_in_kramdown():
    blocks = parse_blocks("a {.lead}\n\n- b\n{.tight #list}\n\nc\n{: .no_toc }\n\n- TOC\n{:toc}")
    assert [block.options for block in blocks] == [
        {"style": "lead"},
        {"style": "tight", "id": "list"},
        {"listed": False},
        {},
    ]
    assert blocks[-1].kind == "contents"


def test_excess_cells_are_kept_and_reported():
    text = "| a | b |\n|:-:|--:|\n| 1 |\n| 1 | é | *3* \\| [4] | 5[^n]\n| 1 | 2 | |\n\n[4]: https://a.org\n[^n]: note"
    (table,) = parse_blocks(text, (4, "more cells"))
    assert list_cells(table) == [["a", "b", "", ""], ["1", "", "", ""], ["1", "é", "3 | 4", "51"], ["1", "2", "", ""]]
    assert table.options == {"header": 1, "aligns": ["center", "right", "", ""]}
    assert list_role_spans([table], "link", "note") == [("4", "https://a.org"), ("1", "1")]


def test_empty_header_is_removed():
    (table,) = parse_blocks("|||\n|-|-|\n| a | <ol><li>b<li>c</ol> |")
    assert (table.options["header"], list_cells(table)) == (0, [["a", "1.\xa0b\n2.\xa0c"]])


def test_html_table_has_spans_and_alignment():
    caption, table = parse_blocks(
        "<table><caption>Loot</caption>\n<tr><th colspan=2>a<th align=right>b\n\n"
        '<tr><td rowspan="9">1.</td><td><p>c</p><p>d &amp; e</p></td><td>-</td></tr>\n<tr><td>f</table>'
    )
    assert get_plain_text(caption.spans) == "Loot"
    assert list_cells(table) == [["a", "b"], ["1.", "c\nd & e", "-"], ["f", ""]]
    assert [row.children[0].options for row in table.children] == [{"across": 2}, {"down": 2}, {}]
    assert table.options == {"header": 1, "aligns": ["", "", "right"]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<div>\n  *a*\n  - b\n</div>\n# c", ["a", {"list": [{"item": ["b"]}]}, {"heading": "c"}]),
        (
            "<h2>a</h2><ul>b<li>1. c<li>d</ul>",
            [{"heading": "a"}, {"list": [{"item": [t]} for t in ("b", "1. c", "d")]}],
        ),
        ("<!-- a\n\n::: b -->\nc <!-- d --> e<script>f</script>\n\n<style>\ng\n\n</style>", ["c e"]),
        ("<ol>a</ol>", [{"list": [{"item": ["a"]}]}]),
        ("<pre><code>a  &lt;\n b</code></pre>", [{"code": "a  <\n b"}]),
        ('<div style="page-break-after: always"></div>', [{"break": []}]),
        ("<name>\n# a", ["<name>", {"heading": "a"}]),
        ("<style>\n\n# a", ["<style>", {"heading": "a"}]),
    ],
)
def test_html_blocks_become_elements(text, expected):
    assert summarize_blocks(parse_blocks(text)) == expected


@pytest.mark.parametrize(
    "text",
    ["Roll on <table> for <a monster>", "a<b and c>d", "[Goblin]: attacks", "[Rank]: 1/2", "<?what is this", "AT&T <3"],
)
def test_text_that_resembles_markup_is_literal(text):
    assert summarize_blocks(parse_blocks(text)) == [text]


@pytest.fixture
def read_file(tmp_path):
    (tmp_path / "book/art").mkdir(parents=True)
    for name in ("book/art/old map.png", "book/a.png", "secret.png"):
        (tmp_path / name).touch()

    def write_and_read(text, *expected, name="rules.md"):
        diagnostics, path = DiagnosticCollector(), tmp_path / "book" / name
        path.write_text(text, encoding="utf-8")
        blocks = read_markdown(path, diagnostics, directory=SandboxedDirectory(tmp_path / "book")).blocks
        assert_diagnostics(diagnostics, expected)
        return blocks

    return write_and_read


def test_floating_and_wide_images_become_blocks(read_file, tmp_path):
    blocks = read_file('a ![*b*](a.png "C\'s"){width=40% float=Right} d <img src="a.png" width=90> e')
    path = tmp_path / "book/a.png"
    assert summarize_blocks(blocks) == [{"image": []}, "a d e", {"image": []}]
    assert blocks[0].options == {"path": path, "alt": "b", "caption": (Span("C’s"),), "width": "40%", "float": "right"}
    assert blocks[2].options["width"] == "90px"


@pytest.mark.parametrize("name", ["old map.png", "<art/old map.png>", "/art/old%20map.png?raw=1", "art\\Old Map.PNG"])
def test_image_name_variants_resolve(read_file, tmp_path, name):
    (image,) = read_file(f"![]({name})", name="art/rules.md")
    assert image.options["path"] == tmp_path / "book/art/old map.png"


@pytest.mark.parametrize(
    ("name", "cause"), [("https://example.org/c.png", "network"), ("b.png", "no file"), ("../secret.png", "outside")]
)
def test_unavailable_image_prints_its_description(read_file, name, cause):
    assert summarize_blocks(read_file(f'\n![A map]({name} "North"){{width=3cm}}', (2, cause))) == ["A map North"]


def test_invalid_image_attribute_is_reported(read_file):
    assert "width" not in read_file("![](a.png){width=huge}", (1, "“width=huge” is ignored"))[0].options


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        *[(">" * 5000 + " a", "40 deep"), ("::: box\n" * 5000, "40 deep"), ("<ul><li>" * 5000, "40 deep")],
        *[("|a" * 101 + "\n" + "|-" * 101, "100 columns"), ("<table><td colspan=999999999></table>", "100 columns")],
    ],
    ids=range(5),
)
def test_input_over_limit_is_rejected(text, limit):
    with pytest.raises(InputError, match=limit):
        parse_blocks(text)


MARKUP = [
    *["\n", "\n", "\n\n", "\n    ", "\n- ", "\n1. ", "\n> ", "\n# ", "\n---\n", "\n|-|-|\n", "|", "*", "**", "`", "\\"],
    *["\n::: box ", "\n:::\n", "\n\\page\n", "\n{.x}\n", "\n```\n", "[", "]", "](#a)", "![", "[^1]", "\n[^1]: ", '"'],
    *["{{", "}}", "{^", "}", "<b>", "</b>", "<br>", "<p>", "</p>", "\n<div>", "</div>", "<ul>", "<li>", "</ul>"],
    *["\n<table>", "<tr>", "<td>", "</td>", "</table>", "<h1>", "</h1>", "<name>", "\n<pre>", "</pre>"],
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*MARKUP, *[None] * 25]), max_size=30), st.booleans())
def test_no_word_is_dropped_in_random_markup(tokens, expressions):
    text = "".join(token or f" w{number}w " for number, token in enumerate(tokens))
    blocks = parse_markdown(text, "rules.md", DiagnosticCollector(), expressions=expressions).blocks
    printed = " ".join(get_plain_text(block.spans) for block in walk_elements(blocks))
    assert set(re.findall(r"w\d+w", printed)) == set(re.findall(r"w\d+w", text))
    assert not re.search("[\ufdd0-\ufdef]", printed)


def test_nonbreaking_space_after_marker_is_a_space():
    assert summarize_blocks(parse_blocks("#\xa0a\xa0b\n-\xa0c")) == [{"heading": "a\xa0b"}, {"list": [{"item": ["c"]}]}]


def test_sentence_of_only_non_breaking_spaces_can_wrap():
    sentence = "The road runs on for miles and miles."
    text = f"{sentence.replace(' ', '\xa0')} Pay 1\xa0000\xa0gp."
    (paragraph,) = parse_markdown(text, "a.md", DiagnosticCollector()).blocks
    assert paragraph.spans[0].text == f"{sentence} Pay 1\xa0000\xa0gp."
