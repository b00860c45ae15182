"""Lays out and paints a deck a few sheets at a time, on every core, and keeps each batch in the disk cache."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from printkit.cards.card_layout import CardLayouter
from printkit.cards.display_deck import FaceLayout, concatenate_layouts
from printkit.cards.model import MAX_ERRORS, Card
from printkit.core.diagnostics import Diagnostic, DiagnosticCollector, InputError
from printkit.runtime.dependencies import replay_dependencies, track_dependencies
from printkit.runtime.disk_cache import ResultStore
from printkit.runtime.fingerprints import compute_fingerprint
from printkit.runtime.parallel import map_in_processes

_MIN_BATCH_SIZE, _MAX_BATCH_SIZE = 8, 36
_BOUNDARY_INTERVAL = 12  # one title in this many ends a batch
_MAX_UNDIVIDED_CARDS = 400  # the batches of a longer deck share the expansion limits of about 20 documents
_MIN_LONG_JOB_CARDS = 400


class _BatchResult(NamedTuple):
    layout: FaceLayout | None  # None after an error
    diagnostics: list[Diagnostic]
    accessed_columns: set[str]
    accessed_roles: set[str]


def _split_batches(cards: Sequence[Card]) -> Iterator[Sequence[Card]]:
    """The titles choose the boundaries, so that inserting a row leaves most batches as they were."""
    start = 0
    for end, card in enumerate(cards, 1):
        is_boundary = zlib.crc32(ascii(card.title).encode()) % _BOUNDARY_INTERVAL == 0
        if end - start >= (_MIN_BATCH_SIZE if is_boundary else _MAX_BATCH_SIZE) or end == len(cards):
            yield cards[start:end]
            start = end


class BatchPainter:
    """Lays cards out with `layouter`, and paints them with `paint_layout`, which depends only on `paint_settings`."""

    def __init__(
        self, layouter: CardLayouter, paint_layout: Callable[[FaceLayout], FaceLayout], paint_settings: object
    ) -> None:
        self._layouter = layouter
        self._paint_layout = paint_layout
        self._store = ResultStore("cards")
        inputs = layouter.get_cache_key()
        self._inputs = compute_fingerprint((inputs, paint_settings)) if inputs else None
        self._failure_count = 0
        self._limit_divisor = 1

    def paint_cards(self, cards: Sequence[Card], collector: DiagnosticCollector) -> FaceLayout:
        """Return the painted faces of `cards`. Warnings go to `collector`, and errors are raised."""
        batches, scopes = list(_split_batches(cards)), self._layouter.scopes
        label, is_short = "Typesetting batches of cards", len(cards) < _MIN_LONG_JOB_CARDS
        # A power of two, so that adding a card seldom changes the keys.
        self._limit_divisor = 2 ** max(0, (len(cards) // _MAX_UNDIVIDED_CARDS).bit_length() - 1)
        columns, roles = scopes.accessed_columns, scopes.accessed_roles
        results = map_in_processes(self._get_batch, batches, label, is_short=is_short)
        scopes.accessed_columns = columns.union(*(result.accessed_columns for result in results))
        scopes.accessed_roles = roles.union(*(result.accessed_roles for result in results))
        if failed := [batch for batch, result in zip(batches, results, strict=True) if not result.layout]:
            # Laid out together, the cards report an error that they share only once.
            self._layouter.layout_cards([card for batch in failed[:MAX_ERRORS] for card in batch], collector)
        collector.extend(diagnostic for result in results for diagnostic in result.diagnostics)
        collector.raise_errors()
        return concatenate_layouts(result.layout for result in results if result.layout)

    def _get_batch(self, cards: Sequence[Card]) -> _BatchResult:
        if self._failure_count >= MAX_ERRORS:
            return _BatchResult(None, [], set(), set())
        if not self._inputs:
            return self._paint_batch(cards)
        rows = [self._layouter.scopes.get_cache_key(card.row_index) for card in cards]
        digest, locations = compute_fingerprint((rows, [(card.title, card.quantity) for card in cards]))
        key, positions = (self._inputs.digest, self._limit_divisor, digest), [*self._inputs.locations, *locations]
        if entry := self._store.read_result(key):
            stored: tuple[_BatchResult, object] = entry[0]
            result, stored_positions = stored
            if stored_positions in (None, positions):  # its diagnostics have locations
                return result
        with track_dependencies() as dependencies:
            result = self._paint_batch(cards)
        # Installing another font could change which one is chosen.
        if result.layout and not any(diagnostic.code == "installed-font" for diagnostic in result.diagnostics):
            self._store.write_result(key, (result, positions if result.diagnostics else None), dependencies)
        return result

    def _paint_batch(self, cards: Sequence[Card]) -> _BatchResult:
        collector, scopes, layout = DiagnosticCollector(), self._layouter.scopes, None
        scopes.accessed_columns, scopes.accessed_roles = set(), set()
        try:
            layout = self._paint_layout(self._layouter.layout_cards(cards, collector, self._limit_divisor))
        except InputError as error:
            collector.extend(error.diagnostics)
            self._failure_count += 1
        replay_dependencies(self._layouter.theme.font_files)
        return _BatchResult(layout, collector.diagnostics, scopes.accessed_columns, scopes.accessed_roles)
