"""The `document`, `page`, `spread` and `chapter` elements, which `layout.pagination` lays out."""

from printkit.layout.columns import COLUMNS, DIVIDER, GAP
from printkit.layout.element_type import ElementType
from printkit.layout.paragraphs import GUTTER
from printkit.templates.options import (
    declare_boolean,
    declare_choice,
    declare_edges,
    declare_elements,
    declare_integer,
    declare_text,
)

AUTHOR = declare_text("author")
SHORT_TITLE = declare_text("short-title")
PAGE_SIZE = declare_text("page-size", default="sheet")
MARGIN = declare_edges("margin")
HEADROOM = declare_edges("headroom")
BOOK = declare_boolean("book")
COVERS = declare_boolean("covers")
TRIMMED = declare_boolean("trimmed")
TRUE_SIZE = declare_boolean("true-size")
RUNNING_PART = declare_text("furniture")
PAGE_MULTIPLE = declare_integer("multiple", 1, 32, default=4)
FILLER = declare_elements("filler")
COVER_SPREAD = declare_elements("cover-spread")

START_SIDE = declare_choice("start", ("any", "left", "right", "centre"))
LAST = declare_boolean("last")
BARE = declare_boolean("bare")
BACKDROP = declare_elements("backdrop")
BANNER = declare_elements("banner")
ENDING = declare_elements("ending")
MAX_PAGE_COUNT = declare_integer("pages", default=0)
_SECTION_OPTIONS = (MARGIN, START_SIDE, LAST, BARE, BACKDROP, GAP)

DOCUMENT = ElementType(
    "document",
    "elements",
    (
        *(AUTHOR, SHORT_TITLE, PAGE_SIZE, MARGIN, HEADROOM, BOOK, COVERS),
        *(TRIMMED, TRUE_SIZE, RUNNING_PART, PAGE_MULTIPLE, FILLER, BACKDROP, COVER_SPREAD),
    ),
)
PAGE = ElementType("page", "elements", _SECTION_OPTIONS)
SPREAD = ElementType("spread", "elements", _SECTION_OPTIONS)
CHAPTER = ElementType(
    "chapter", "elements", (*_SECTION_OPTIONS, COLUMNS, GUTTER, DIVIDER, BANNER, ENDING, MAX_PAGE_COUNT)
)
