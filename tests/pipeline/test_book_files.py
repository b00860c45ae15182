"""Books from many files: order, links, includes, contents and index."""

import base64
import re
from io import BytesIO

import pytest
from PIL import Image
from pypdf.generic import DictionaryObject, StreamObject

from printkit import InputError, build_book, describe_book, detect_input
from tests.support.typesetting import ExtractedPdf, generate_prose, typeset_book


def write_files(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    return root


def build_pdf(source, **options):
    result = build_book(source, **options)
    return ExtractedPdf(result.files[0].content, [it for it in result.diagnostics if it.severity != "note"])


def list_bookmarks(entries):
    return [list_bookmarks(entry) if isinstance(entry, list) else entry.title for entry in entries]


def add_front_matter(text, **settings):
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in settings.items()) + f"---\n{text}"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"10 x.md": "a", "2 y.md": "a", "README.md": "a", "z/1.md": "a"}, ["README", "2 y", "10 x", "1"]),
        ({"a.md": add_front_matter("a", nav_order=10), "b.md": add_front_matter("b", nav_order=9)}, ["b", "a"]),
        (
            {"a.md": add_front_matter("a", parent="C"), "c.md": add_front_matter("c", title="C"), "d.md": "d"},
            ["c", "a", "d"],
        ),
        (
            {"SUMMARY.md": "- [B](b.md)\n<!-- - [C](c.md) -->\n- [A](a.md)", "a.md": "", "b.md": "", "c.md": ""},
            ["b", "a"],
        ),
        (
            {"book.yaml": "files: [c.md, x, 'a*.md']", "a1.md": "", "b.md": "", "c.md": "", "x/y.md": ""},
            ["c", "y", "a1"],
        ),
        ({"a.md": "", "_b.md": "", "templates/c.md": "", "d.md": add_front_matter("", draft="true")}, ["a"]),
        ({"mkdocs.yml": "nav:\n- ...\n- b.md", "docs/a.md": "", "docs/b.md": ""}, ["a", "b"]),
    ],
    ids=["name", "nav_order", "parent", "summary", "manifest", "exclusions", "mkdocs-plug-in"],
)
def test_directory_order(tmp_path, files, expected):
    assert [path.stem for path in describe_book(write_files(tmp_path, files)).files] == expected
    assert detect_input(tmp_path).kind == "book"


MKDOCS = """site_name: !ENV NAME
docs_dir: pages
nav:
  - Welcome: z.md
  # - c.md
  - Rules:
      - rules/index.md
      - Fighting: rules/a.md

  - Lore: [b.md, generated.md]
  - Forum: https://example.org/
theme: material
"""


@pytest.mark.parametrize("source", [".", "pages"])
def test_mkdocs_nav_gives_order_titles_and_levels(tmp_path, source):
    pages = {f"pages/{name}.md": "Text." for name in ("b", "c", "z", "rules/index", "rules/a")}
    pdf = build_pdf(write_files(tmp_path, {"mkdocs.yml": MKDOCS, **pages}) / source)
    assert list_bookmarks(pdf.pdf.outline) == ["Welcome", "Rules", ["Fighting"], "B"]
    (warning,) = pdf.warnings
    assert "There is no file “generated.md”" in warning


def test_command_lists_files_taken_and_omitted(printkit, tmp_path):
    files = {"book.yaml": "title: Wells\nfiles: [b.md, a.md]", "a.md": "# A", "b.md": "# B", "notes.md": "secret"}
    write_files(tmp_path / "wells", files)
    result = printkit("booklet", "wells")
    assert "b.md, a.md" in result.stdout and "notes.md (not listed)" in result.stdout
    pdf = ExtractedPdf((tmp_path / "output" / "wells.pdf").read_bytes())
    assert (pdf.get_page_text(1), list_bookmarks(pdf.pdf.outline)) == ("Wells", ["B", "A"])


def test_files_get_chapter_headings_and_keep_their_own_ids_and_footnotes(printkit, tmp_path):
    first = "Go to [theirs](more/b.md#setup) or [ours](#setup).[^n]\n\n## Setup\n\n\\page\n\n[^n]: First note."
    second = "Text.[^n]\n\n## Setup\n\n[back](../a.md)\n\n[^n]: Second note."
    write_files(tmp_path, {"a.md": add_front_matter(first, title="Opening", contents="no"), "more/b.md": second})
    printkit("booklet", "a.md", "more/b.md")
    pdf = ExtractedPdf((tmp_path / "output" / "a.pdf").read_bytes())
    assert list_bookmarks(pdf.pdf.outline) == ["Opening", ["Setup"], "B", ["Setup"]]
    assert "theirs (opposite) or ours." in pdf.get_page_text(2) and "2. Second note." in pdf.get_page_text(3)
    destinations = [link.get_object()["/Dest"][0].get_object() for link in pdf.pdf.pages[1]["/Annots"]]
    assert [pdf.pdf.pages.index(page) for page in destinations][:3] == [2, 2, 1]


@pytest.mark.parametrize("name", ["book.yaml", "layouts/book.yaml"])
@pytest.mark.parametrize("source", ["a.md", "."])
def test_layout_named_book_replaces_the_bundled_one(tmp_path, name, source):
    write_files(tmp_path, {name: "document:\n  - page: ['Own {{ book.title }}']", "a.md": "# Wells\n\nText."})
    assert build_pdf(tmp_path / source).get_page_text(1) == "Own Wells"


def test_manifest_beside_a_named_file_is_not_a_layout(tmp_path):
    write_files(tmp_path, {"book.yaml": "title: Other", "a.md": "# Wells\n\nText."})
    assert build_pdf(tmp_path / "a.md").get_page_text(1) == "Wells"


@pytest.mark.parametrize(("page_size", "expected_width", "column_count"), [(None, 595, 2), ("half", 421, 1)])
def test_two_column_theme_adapts_to_page_width(tmp_path, page_size, expected_width, column_count):
    pdf = typeset_book(tmp_path, generate_prose(30), theme="fantasy", page_size=page_size)
    widest_line = max(line.right - line.left for line in pdf.lines if line.page == 2)
    assert (round(pdf.document[0].get_width()), expected_width // widest_line) == (expected_width, column_count)


def test_include_prints_a_file_or_a_section(tmp_path):
    files = {"a.md": "one\n\n::: include parts/b.md#Two\n\n::: include parts/c", "parts/c.md": "four"}
    write_files(tmp_path, files | {"parts/b.md": "secret[^s]\n\n## Two\n\nthree\n\n## Other\n\nsecret\n\n[^s]: secret"})
    assert build_pdf(tmp_path / "a.md").get_page_text(2) == "one Two three four 2"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.md": "::: include b.md", "b.md": "\n![[a]]"}, r"b\.md:2: .* cycle: a\.md → b\.md → a\.md"),
        ({"a.md": "::: include gone.md"}, r"a\.md:1: There is no file “gone\.md”"),
        ({"a.md": "::: include ../outside.md", "../outside.md": "x"}, "leads outside"),
        ({"a.md": "::: include 0.md"} | {f"{n}.md": f"::: include {n + 1}.md" for n in range(30)}, "nested over 20"),
    ],
    ids=["cycle", "missing", "outside", "depth"],
)
def test_invalid_include_is_an_error(tmp_path, files, expected):
    (tmp_path / "book").mkdir()
    with pytest.raises(InputError, match=expected):
        build_book(write_files(tmp_path / "book", files) / "a.md")


def test_vault_resolves_wikilinks_embeds_and_attachments(tmp_path):
    files = {
        ".obsidian/app.json": "{}",
        "Home.md": "Meet [[the ferryman]].\nPay him.\n\n![[boat.png|96]]\n\n![[Song]]",
        "People/Odo.md": add_front_matter("Tall.", aliases="[The Ferryman]"),
        "Song.md": "Row on.",
    }
    (write_files(tmp_path, files) / "art").mkdir()
    Image.new("RGB", (400, 200)).save(tmp_path / "art" / "boat.png")
    pdf = build_pdf(tmp_path)
    assert [line.text for line in pdf.lines if line.page == 2] == [
        *["Home", "Meet the ferryman (on this page).", "Pay him.", "Row on.", "Odo", "Tall."]
    ]
    (image,) = (item for item in pdf.document[1].get_objects() if item.type == 3)
    left, _, right, _ = image.get_bounds()
    assert (round(right - left), pdf.warnings) == (72, [])


def test_data_url_image_is_embedded(tmp_path):
    Image.new("RGB", (30, 20), "teal").save(content := BytesIO(), "PNG")
    pdf = typeset_book(
        tmp_path, f"![][a]\n\n[a]: <data:image/png;base64,{base64.b64encode(content.getvalue()).decode()}>"
    )
    assert [image.image.size for image in pdf.pdf.pages[1].images] == [(30, 20)]


def test_comment_is_nowhere_in_the_pdf(tmp_path):
    Image.new("RGB", (30, 20)).save(tmp_path / "a.png")
    text = (
        "# Head %%zzyzx%%\n\n![alt %%zzyzx%%](a.png)\n\n"
        "[link](https://example.org/%%zzyzx%%) {^term <!--zzyzx-->}[^a]\n\n"
        "%%\n## zzyzx\n%%\n\n> [!note] Title %%zzyzx%%\n\n[^a]: Note {/* zzyzx */}\n\n## Shown\n\n![[Other]]"
    )
    write_files(tmp_path, {"a.md": add_front_matter(text, title='"Book %%zzyzx%%"'), "Other.md": "x %%zzyzx%%"})
    pdf = build_pdf(tmp_path / "a.md", edition="screen")
    objects = [pdf.pdf.get_object(number) for number in range(1, pdf.pdf.trailer["/Size"])]
    streams = b"".join(item.get_data() for item in objects if isinstance(item, StreamObject))
    dictionaries = "".join(repr(dict(item)) for item in objects if isinstance(item, DictionaryObject))
    extracted = " ".join(word.text for word in pdf.words)
    everything = f"{(pdf.content + streams).replace(b'\0', b'').decode('latin-1')} {dictionaries} {extracted}"
    assert "'Shown'" in dictionaries and "'alt'" in dictionaries and "Note" in extracted  # bookmarks, tags and text
    assert "zzyzx" not in everything


CONTENTS_SOURCE = (
    "# One\n\n## Two\n\n### Three\n\n## Hidden {.unlisted}\n\n::: stat-block Rat\na\n:::\n\n"
    "::: stat-block Bat {.listed}\nb\n:::\n\n# Four"
)


@pytest.mark.parametrize(
    ("setting", "expected"),
    [("yes", "One Two Bat Four"), ("[1, 3]", "One Three Bat Four"), ("[1, stat-blocks]", "One Rat Bat Four")],
)
def test_contents_setting_selects_headings(tmp_path, setting, expected):
    pdf = typeset_book(tmp_path, CONTENTS_SOURCE, contents=setting)
    assert re.findall("[A-Za-z]+", pdf.get_page_text(2))[1:] == expected.split()


def test_index_has_sub_entries_and_cross_references(tmp_path):
    text = "{^traps > pit} {index:traps > dart}{index:snares, see traps}{index:bait}{index:bait, see also snares}"
    pdf = typeset_book(tmp_path, text)
    assert pdf.get_page_text(3) == "Index bait, 2, see also snares snares, see traps traps dart, 2 pit, 2 3"
    assert pdf.find_last_word("dart").left > pdf.find_last_word("traps").left + 5


def test_stat_block_stays_on_one_page_and_is_not_indented(tmp_path):
    creature = f"## Rat\n\n*Tiny beast*\n\n**Armor Class** 10\n\n**Hit Points** 1\n\n{generate_prose(36)}\n\n"
    pdf = typeset_book(
        tmp_path, f"# Beasts\n\n{generate_prose(12)}\n\n{creature}### Actions\n\n***Bite.*** One.\n\n# End"
    )
    name, armour, action = (pdf.find_last_word(word) for word in ("Rat", "Armor", "Bite"))
    assert name.page == action.page == 3 and name.left == pytest.approx(armour.left, abs=0.1)


@pytest.mark.parametrize("name", ["my-game", "my-game.md"])
def test_starter_book_builds_without_warnings(printkit, tmp_path, name):
    assert f"booklet {name}" in printkit("new", "book", name).stdout
    pdf = build_pdf(tmp_path / name)
    assert (pdf.get_page_text(1).startswith("The Drowned Bell"), pdf.warnings) == (True, [])
    assert "5. Crypt" in pdf.text and "comment" not in pdf.text
    assert "already exists" in printkit("new", "book", name, status=1).stderr
