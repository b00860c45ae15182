"""Measures how full each text's box is, for an editor to display."""

from collections.abc import Iterator
from contextlib import contextmanager

from printkit.core.content import Element
from printkit.core.diagnostics import SourceLocation
from printkit.layout.fragments import EPSILON
from printkit.runtime.session import get_session


@contextmanager
def track_fill_ratios() -> Iterator[dict[SourceLocation, float]]:
    """Collect the used fraction of each text's tightest box, by source location. Above 1, the text was shrunk."""
    with get_session().activate() as session:
        outer_ratios = session.fill_ratios
        session.fill_ratios = {}
        try:
            yield session.fill_ratios
        finally:
            session.fill_ratios = outer_ratios


def record_fill_ratio(box: Element, used: float, available: float) -> None:
    """Record that the texts in `box` take `used` of the `available` space, if ratios are being tracked."""
    if available <= 0 or abs(used - available) < EPSILON:  # content that stretches to its box says nothing
        return
    if (ratios := get_session().fill_ratios) is None:
        return
    elements = [box]
    for element in elements:
        elements += element.children
        if element.spans:
            ratios[element.location] = max(ratios.get(element.location, 0), used / available)
