"""Homebrewery's conventions that apply to parsed blocks: cover pages, box titles, and legacy notes and stat blocks."""

from collections.abc import Iterator, Sequence

from printkit.core.content import Element, get_plain_text, walk_elements
from printkit.core.located import LocatedDict, LocatedString, create_image_reference
from printkit.formats.markdown.dialects.detection import Dialect

_MAX_TAGLINE_LENGTH = 300
_MIN_BOX_TITLE_LEVEL = 4
_COVER_IMAGE_SETTINGS = frozendict(front="cover", back="back-cover")


def apply_homebrewery_structure(blocks: list[Element], front_matter: LocatedDict, dialect: Dialect) -> list[Element]:
    """Return `blocks`, written in `dialect`, with covers and boxes converted. The covers add to `front_matter`."""
    if dialect.name == "homebrewery-legacy":
        blocks = _convert_legacy_quotes(blocks)
    for box in walk_elements(blocks):
        if box.options.get("style") in ("sidebar", "readaloud"):
            _convert_box_headings(box)
    pages = [page for page in (_convert_page(page, front_matter) for page in _split_pages(blocks)) if page]
    for element in walk_elements([block for page in pages for block in page]):
        element.children = [child for child in element.children if child.kind != "cover"]
    return [block for page in pages for block in page]


def _convert_legacy_quotes(blocks: Sequence[Element]) -> list[Element]:
    """A quotation is a note. After one rule it is a stat block, and after two, a wide one. Rules are not drawn."""
    result, rule_count = [], 0
    for block in blocks:
        if block.kind == "column" and block.options.get("style") == "quote":
            block.options |= {"style": "stat-block" if rule_count else "sidebar", "span": rule_count > 1}
        elif block.kind == "column":
            block.children = _convert_legacy_quotes(block.children)
        elif block.kind == "list" and rule_count:
            block.options["style"] = "unmarked-list"
        rule_count = rule_count + 1 if block.kind == "rule" else 0
        if not rule_count:
            result.append(block)
    return result


def _convert_box_headings(box: Element) -> None:
    for block in box.children:
        if block.kind == "heading" and (block is box.children[0] or block.options["level"] >= _MIN_BOX_TITLE_LEVEL):
            anchors = block.options.get("anchors", [])
            block.kind, block.options = "text", {"style": "box-title", "anchors": anchors}


def _split_pages(blocks: Sequence[Element]) -> Iterator[list[Element]]:
    """Each page ends with its page break."""
    page = []
    for block in blocks:
        page.append(block)
        if block.kind == "break" and block.options["to"] == "page":
            yield page
            page = []
    yield page


def _convert_page(page: list[Element], front_matter: LocatedDict) -> list[Element]:
    side = next((element.options["side"] for element in walk_elements(page) if element.kind == "cover"), "")
    if not side:
        return page
    page = [block for block in page if block.kind not in ("cover", "rule", "space")]
    if side in _COVER_IMAGE_SETTINGS and (images := [block for block in page if block.kind == "image"]):
        path = images[-1].options["path"]
        image = create_image_reference(LocatedString(path.name, images[-1].location), path)
        front_matter.setdefault(_COVER_IMAGE_SETTINGS[side], image)
        page.remove(images[-1])
    if side == "front":
        page = _extract_title_page(page, front_matter)
    elif side == "inside":
        printed = (front_matter.get("title"), front_matter.get("subtitle"))
        page = [block for block in page if block.kind != "heading" or get_plain_text(block.spans) not in printed]
    for block in page:
        if block.kind == "heading":
            block.options["listed"] = False
    return page if any(block.kind != "break" for block in page) else []


def _extract_title_page(page: list[Element], front_matter: LocatedDict) -> list[Element]:
    """The highest heading is the title, the others are the subtitle, and short text goes at the foot of the page."""
    headings = sorted((block for block in page if block.kind == "heading"), key=lambda block: block.options["level"])
    paragraphs = [block for block in page if block.kind == "text"]
    if sum(len(get_plain_text(block.spans)) for block in paragraphs) > _MAX_TAGLINE_LENGTH:
        paragraphs = []
    front_matter.pop("title" if headings else "", None)  # the brew's name on the web site
    moved = set()
    for key, blocks in {"title": headings[:1], "subtitle": headings[1:], "date": paragraphs}.items():
        if blocks and key not in front_matter:
            text = "\n".join(get_plain_text(block.spans) for block in blocks)
            front_matter[key] = LocatedString(text, blocks[0].location)
            moved.update(blocks)
    return [block for block in page if block not in moved]
