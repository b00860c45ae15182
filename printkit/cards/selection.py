"""Selects cards by number, range, title or column value."""

import re
from collections.abc import Sequence

from printkit.cards.model import Card, Deck
from printkit.core.diagnostics import InputError, create_input_error, format_suggestion, locate_option
from printkit.core.located import normalize_key

_NUMBER_RANGE = re.compile(r"(\d{1,9})(?:\s*([-–])\s*(\d{1,9})?)?")


def select_cards(deck: Deck, selectors: Sequence[str]) -> list[Card]:
    """Return the cards of `deck` that match any of `selectors`, each of which may be a comma-separated list."""
    selected: set[Card] = set()
    for selector in map(str.strip, selectors):
        if whole := _match_term(deck, selector):  # a title may contain a comma
            selected.update(whole)
            continue
        column_prefix = ""
        for term in [term.strip() for term in selector.split(",") if term.strip()] or [selector]:
            if "=" in term:
                column_prefix = term.partition("=")[0] + "="
            elif column_prefix and _match_term(deck, column_prefix + term):  # Type=Ally,Foe
                term = column_prefix + term
            if not (matches := _match_term(deck, term)):
                raise _create_no_match_error(deck, term)
            selected.update(matches)
    return [card for card in deck.cards if card in selected]


def _match_term(deck: Deck, term: str) -> list[Card]:
    if match := _NUMBER_RANGE.fullmatch(term):
        first, dash, last = match.groups()
        low, high = sorted((int(first), int(last) if last else 10**9 if dash else int(first)))
        return [card for card in deck.cards if low <= card.number <= high]
    key = _normalize_value(term)
    if by_title := [card for card in deck.cards if key and key in map(_normalize_value, deck.list_titles(card))]:
        return by_title
    name, separator, value = term.partition("=")
    if not separator:
        return []
    heading, key = _find_heading(deck, name), _normalize_value(value)
    if heading is None:
        return [card for card in deck.cards if normalize_key(name) == "title" and _normalize_value(card.title) == key]
    return [card for card in deck.cards if _normalize_value(deck.get_cells(card)[heading]) == key]


def _normalize_value(text: str) -> str:
    return "".join(text.casefold().replace("*", "").replace("’", "'").split())


def _find_heading(deck: Deck, name: str) -> str | None:
    return next((item for item in deck.get_cells(deck.cards[0]) if normalize_key(item) == normalize_key(name)), None)


def _create_no_match_error(deck: Deck, term: str) -> InputError:
    name, separator, value = term.partition("=")
    if _NUMBER_RANGE.fullmatch(term):
        hint = f"The cards that print are numbered {deck.cards[0].number} to {deck.cards[-1].number}."
    elif not separator:
        hint = format_suggestion(term, [card.title for card in deck.cards if card.title])
    elif (heading := _find_heading(deck, name)) is None:
        hint = f"There is no column “{name}”. {format_suggestion(name, deck.get_cells(deck.cards[0]))}"
    else:
        hint = format_suggestion(value, filter(None, (deck.get_cells(card)[heading] for card in deck.cards)))
    return create_input_error(f"No card matches “{term}”.", locate_option("only"), hint, code="no-match")
