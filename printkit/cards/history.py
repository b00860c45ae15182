"""Records which cards a deck's last build contained, so that the next can print only the changed ones."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from printkit.cards.model import Card, Deck, hash_values
from printkit.core.diagnostics import InputError, create_input_error, mark_option
from printkit.runtime.disk_cache import get_cache_directory
from printkit.runtime.output import write_atomically


class BuildHistory:
    """The copies of each card in the last build of `deck`, whose source is `paths`. Create it before any selection."""

    def __init__(self, deck: Deck, paths: Sequence[Path]) -> None:
        # A list of files is identified by its directory, so that adding one does not start a new history.
        source = paths[0].resolve() if len(paths) == 1 else paths[0].resolve().parent
        self._path = get_cache_directory() / "decks" / f"{hash_values(str(source), deck.request.entry.sheet)}.json"
        self._fingerprints = {card: deck.compute_fingerprint(card) for card in deck.cards}

    def _read_counts(self) -> Counter[str] | None:
        with suppress(OSError, ValueError, TypeError, AttributeError):
            return Counter({key: int(count) for key, count in json.loads(self._path.read_bytes()).items()})
        return None

    def select_changed(self, cards: Sequence[Card]) -> list[Card]:
        """Return `cards`, each with the number of copies that the last build did not have, unless that is 0."""
        if (remaining := self._read_counts()) is None:
            message = "No earlier build of this deck is recorded, so there is nothing to compare it with."
            hint = f"Build it once without {mark_option('changed')}."
            raise create_input_error(message, hint=hint, code="no-previous-build")
        changed = []
        for card in cards:
            reused_count = min(card.quantity, remaining[fingerprint := self._fingerprints[card]])
            remaining[fingerprint] -= reused_count
            if reused_count < card.quantity:
                changed.append(card._replace(quantity=card.quantity - reused_count))
        return changed

    def record_build(self, selection: Sequence[Card] | None) -> None:
        """Record the whole deck as built or, if `selection` is not None, add only those cards to the record."""
        counts = Counter[str]()
        for card in self._fingerprints if selection is None else selection:
            counts[self._fingerprints[card]] += card.quantity
        if selection is not None:
            counts |= self._read_counts() or Counter()
        with suppress(InputError):  # without a writable cache, only `changed` is unavailable
            write_atomically(self._path, json.dumps(counts).encode())
