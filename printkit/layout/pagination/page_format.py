"""Page sizes and margins."""

from typing import NamedTuple

from printkit.core.diagnostics import create_input_error
from printkit.core.located import get_location
from printkit.core.units import MM, Size, parse_paper
from printkit.layout.elements.sections import HEADROOM, MARGIN
from printkit.layout.fragments import EPSILON
from printkit.layout.node import LayoutNode

MAX_PAGES = 20_000
_MAX_OVERHANG = 1 * MM  # of hanging punctuation into a margin


class PageMargins(NamedTuple):
    """The margins of a page."""

    top: float
    outer: float
    bottom: float
    inner: float


class PageFormat(NamedTuple):
    """A document's page size and margins."""

    width: float
    height: float
    margins: PageMargins
    facing: bool
    safe_margin: float

    @property
    def text_width(self) -> float:
        """The width between the margins."""
        return self.width - self.margins.outer - self.margins.inner

    @property
    def text_height(self) -> float:
        """The height between the margins."""
        return self.height - self.margins.top - self.margins.bottom

    def get_left_margin(self, is_verso: bool) -> float:
        """Return the left margin of a page, which is a verso if `is_verso`."""
        return self.margins.outer if is_verso and self.facing else self.margins.inner


def resolve_page_size(name: str, paper: Size, reflow: bool) -> Size:
    """Return the page size that `name` means on `paper`. With `reflow`, it is always the whole sheet."""
    short, long = sorted(paper)
    sizes = {"half": (long / 2, short), "quarter": (short / 2, long / 2), "eighth": (long / 4, short / 2)}
    sizes |= {"sheet": (short, long), "landscape": (long, short)}
    if reflow:
        return sizes["sheet"]
    return sizes.get(name.lower()) or parse_paper(name, get_location(name))


def resolve_margins(node: LayoutNode, width: float, safe_margin: float) -> PageMargins:
    """Return the margins of `node` on a page of `width`, widened to `safe_margin` plus the `headroom` option."""
    header_height, _, footer_height, _ = node.resolve_edges(HEADROOM, width)
    gutter = max(safe_margin, node.context.theme.edition.gutter)
    minimums = (safe_margin + header_height, safe_margin, safe_margin + footer_height, gutter)
    pairs = zip(node.resolve_edges(MARGIN, width), minimums, strict=True)
    return PageMargins(
        *(margin if margin > minimum - EPSILON else minimum + _MAX_OVERHANG for margin, minimum in pairs)
    )


def check_page_count(page_count: int, node: LayoutNode) -> None:
    """Raise an error at `node` if `page_count` exceeds MAX_PAGES."""
    if page_count > MAX_PAGES:
        message = f"The document has over {MAX_PAGES:,} pages."
        raise create_input_error(message, node.element.location, "Split it into volumes.", code="limit-exceeded")
