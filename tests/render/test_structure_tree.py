from printkit.display.items import DisplayDocument, DisplayPage, FormFieldItem, GroupItem, LinkItem, StructureTag
from printkit.render.document import render_pdf
from printkit.render.options import RenderOptions
from printkit.runtime.files import BUNDLED_DIRECTORY
from tests.support.display_items import (
    GARAMOND,
    create_glyph_run,
    create_image_item,
    create_rectangle,
    parse_pdf,
    render_pixels,
)


def create_tagged_group(*tags_and_item):
    *tags, item = tags_and_item
    return GroupItem(0, 0, [item], tags=tuple(StructureTag(tag) if isinstance(tag, str) else tag for tag in tags))


def render_tagged(*pages):
    return render_pdf(
        DisplayDocument([DisplayPage(300, 200, items) for items in pages]),
        RenderOptions(tagged=True, paper_tint=(1, 0.8, 0.6)),
    )


def extract_marked_text(page):
    """By identifier. Fails on anything painted that is neither marked nor an artifact."""
    texts, stack = {}, []

    def operator(name, operands, *_):
        if name in (b"BDC", b"BMC"):
            stack.append(operands[-1].get("/MCID", stack[-1:]) if name == b"BDC" else None)
        elif name == b"EMC":
            stack.pop()
        elif name in (b"TJ", b"f", b"S", b"Do"):
            assert stack

    def text(pixels, *_):
        if stack:
            texts[stack[0]] = texts.get(stack[0], "") + pixels.strip()

    page.extract_text(visitor_operand_before=operator, visitor_text=text)
    assert not stack
    return texts


def read_structure_tree(pdf):
    """The structure tree as nested lists, having checked that each piece of content leads back to its element."""
    reader = parse_pdf(pdf)
    root = reader.root_object["/StructTreeRoot"]
    numbers = root["/ParentTree"]["/Nums"]
    parents = dict(zip(numbers[::2], numbers[1::2], strict=True))
    texts = {page["/StructParents"]: extract_marked_text(page) for page in reader.pages}

    def read_element(reference):
        element = reference.get_object()
        contents = [element["/S"][1:], *(element[key] for key in ("/Alt", "/ActualText") if key in element)]
        for kid in element["/K"]:
            entry = {"/MCID": kid, "/Pg": element["/Pg"]} if isinstance(kid, int) else kid.get_object()
            if "/S" in entry:
                contents.append(read_element(kid))
            elif "/Obj" in entry:
                assert parents[entry["/Obj"]["/StructParent"]] == reference
            else:
                key = entry["/Pg"]["/StructParents"]
                assert parents[key][entry["/MCID"]] == reference
                if "/ActualText" not in element and (text := texts[key].get(entry["/MCID"])):
                    contents.append(text)
        return contents

    assert reader.root_object["/MarkInfo"]["/Marked"]
    return read_element(root["/K"][0])[1:]


def test_structure_tree_follows_reading_order():
    paragraph, row = StructureTag("P"), (StructureTag("Table"), StructureTag("TR"))
    first = [
        create_tagged_group("Artifact", create_glyph_run("Running head")),
        create_tagged_group("H1", create_glyph_run("Rules", y=60)),
        create_tagged_group(paragraph, create_glyph_run("An extra-", y=80, ending="hyphen")),
        create_glyph_run("7", y=190),
    ]
    second = [
        create_tagged_group(paragraph, create_glyph_run("ordinary day")),
        create_tagged_group(paragraph, LinkItem(0, 0, 9, 9, "https://example.org")),
        create_tagged_group("L", "LI", "LBody", create_glyph_run("Rope", y=60)),
        create_tagged_group(*row, create_rectangle(0, 70, 99, 1)),
        create_tagged_group(*row, "TH", create_glyph_run("Roll", y=90)),
        create_tagged_group(*row, "TD", create_glyph_run("Six", x=99, y=90)),
        create_tagged_group(
            StructureTag("Figure", "A flower"), create_image_item(BUNDLED_DIRECTORY / "layouts/art/fleuron.svg")
        ),
        FormFieldItem(0, 0, 50, 9, "name", "line", "Your name", GARAMOND, 9),
    ]
    assert read_structure_tree(render_tagged(first, second)) == [
        ["H1", "Rules"],
        ["P", "An extra", ["Span", "\u00ad"], "ordinary day", ["Link"]],
        ["L", ["LI", ["LBody", "Rope"]]],
        ["Table", ["TR", ["TH", "Roll"], ["TD", "Six"]]],
        ["Figure", "A flower"],
        ["Form", "Your name"],
    ]


def test_each_numbered_copy_has_its_own_elements():
    paragraph = StructureTag("P")
    pages = (
        [create_tagged_group(paragraph, create_glyph_run("One"))],
        [create_tagged_group(paragraph, create_glyph_run("Two"))],
    )
    assert read_structure_tree(render_tagged(*pages * 3)) == [["P", "One", "Two"]] * 3


def test_paper_tint_fills_page():
    assert (render_pixels(render_tagged([])) == [255, 204, 153]).all()
