"""Three-way merge: by lines for text, by items for lists and by keys for records.

As in Git, `ours` and `theirs` are two descendants of `base`. `ours` is the studio's side and `theirs` is the file's.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from printkit.core.diagnostics import create_input_error
from printkit.studio.editing.diff import MAX_DIFF_TOKENS, Hunk, count_words, find_hunks, split_tokens

type Resolution = Literal["ours", "theirs", "both"]
type FieldPath = tuple[str, ...]

_MIN_VARIANT_SIMILARITY = 0.5


class Conflict(NamedTuple):
    """A value or a range of lines that both sides changed differently."""

    field_path: FieldPath  # empty for lines of a file
    line: int  # in `theirs`; 0 for a field
    ours: str
    theirs: str


class _Region(NamedTuple):
    base: list[str]
    ours: list[str]
    theirs: list[str]
    theirs_start: int = 0


class Merger:
    """Performs one merge, and records its conflicts in order.

    Conflict number n is resolved by `resolutions[n]`, or else in favour of `theirs`. With `confirm_ours`, a change
    that only `ours` has also counts as a conflict.
    """

    def __init__(self, resolutions: Sequence[Resolution] = (), *, confirm_ours: bool = False) -> None:
        self.conflicts: list[Conflict] = []
        self.confirm_ours = confirm_ours
        self._resolutions = resolutions

    def reset(self) -> None:
        """Discard the recorded conflicts, to start the merge again."""
        self.conflicts.clear()

    def merge_text(self, base: str, ours: str, theirs: str, field_path: FieldPath = ()) -> str:
        """Return the line-by-line merge of `ours` and `theirs`, which are the texts of a file or of `field_path`."""

        def merge_overlap(region: _Region) -> list[str]:
            line = 0 if field_path else region.theirs_start + 1
            conflict = Conflict(field_path, line, "\n".join(region.ours), "\n".join(region.theirs))
            return self._resolve_conflict(conflict, region)

        whole = _Region(_split_lines(base), _split_lines(ours), _split_lines(theirs))
        return "\n".join(self._merge_sequences(whole, merge_overlap, keep_insertions=not field_path))

    def merge_values(self, base: Any, ours: Any, theirs: Any, field_path: FieldPath = ()) -> Any:
        """Return the merge of the form values `ours` and `theirs`, which are located at `field_path`."""
        if ours in (base, theirs):
            return theirs
        if theirs == base:
            return ours
        match base, ours, theirs:
            case dict(), dict(), dict():
                return {key: self.merge_values(base[key], ours[key], theirs[key], (*field_path, key)) for key in theirs}
            case list(), list(), list():
                return self._merge_lists(base, ours, theirs, field_path)
            case str(), str(), str():
                return self.merge_text(base, ours, theirs, field_path)
        raise create_input_error(f"The form cannot show “{'.'.join(field_path)}”.", code="invalid-value")

    def _merge_lists(self, base: list[Any], ours: list[Any], theirs: list[Any], field_path: FieldPath) -> list[Any]:
        def merge_overlap(region: _Region) -> list[str]:
            base_rows, our_rows, their_rows = map(_load_rows, (region.base, region.ours, region.theirs))
            if len(base_rows) == len(our_rows) == len(their_rows):
                triples = zip(base_rows, our_rows, their_rows, strict=True)
                return _dump_rows(self.merge_values(*triple, field_path) for triple in triples)
            conflict = Conflict(field_path, 0, _format_value(our_rows), _format_value(their_rows))
            return self._resolve_conflict(conflict, region)

        whole = _Region(_dump_rows(base), _dump_rows(ours), _dump_rows(theirs))
        return _load_rows(self._merge_sequences(whole, merge_overlap, get_text=_format_row))

    def _merge_sequences(
        self,
        whole: _Region,
        merge_overlap: Callable[[_Region], list[str]],
        *,
        keep_insertions: bool = True,
        get_text: Callable[[str], str] = str,
    ) -> list[str]:
        merged: list[str] = []
        for region in _iter_regions(whole):
            base, ours, theirs = ("\n".join(map(get_text, side)) for side in (region.base, region.ours, region.theirs))
            if region.ours in (region.base, region.theirs) or includes_change(base, ours, theirs):
                merged += region.theirs
            elif self.confirm_ours:
                merged += merge_overlap(region)
            elif region.theirs == region.base or includes_change(base, theirs, ours):
                merged += region.ours
            elif keep_insertions and not region.base and not _are_variants(ours, theirs):
                merged += region.theirs + region.ours
            else:
                merged += merge_overlap(region)
        return merged

    def _resolve_conflict(self, conflict: Conflict, region: _Region) -> list[str]:
        index = len(self.conflicts)
        self.conflicts.append(conflict)
        results = {"ours": region.ours, "theirs": region.theirs, "both": region.theirs + region.ours}
        return results[self._resolutions[index] if index < len(self._resolutions) else "theirs"]


def includes_change(base: str, changed: str, other: str) -> bool:
    """Return whether `other` has every word-level change from `base` to `changed`, and there is at least one."""
    whole = _Region(split_tokens(base), split_tokens(changed), split_tokens(other))
    if whole.ours == whole.base or max(len(whole.ours), len(whole.theirs)) > MAX_DIFF_TOKENS:
        return False
    return all(
        region.ours in (region.base, region.theirs) or _is_extension(region.ours, region.theirs)
        for region in _iter_regions(whole)
    )


def _is_extension(tokens: list[str], extended: list[str]) -> bool:
    remaining = iter(extended)
    return bool(tokens) and all(token in remaining for token in tokens)


def _are_variants(ours: str, theirs: str) -> bool:
    """Return whether two insertions look like versions of one text, which must not be kept twice."""
    our_words, their_words = count_words(ours), count_words(theirs)
    shared_count = (our_words & their_words).total()
    return shared_count > _MIN_VARIANT_SIMILARITY * min(our_words.total(), their_words.total())


def _iter_regions(whole: _Region) -> Iterator[_Region]:
    """Split `whole` into consecutive regions, such that no hunk of either side crosses a boundary."""
    base = whole.base
    our_hunks, their_hunks = find_hunks(base, whole.ours), find_hunks(base, whole.theirs)
    index = theirs_start = 0
    for start, end, our_group, their_group in _group_hunks(our_hunks, their_hunks):
        unchanged = base[index:start]
        yield _Region(unchanged, unchanged, unchanged, theirs_start)
        theirs_start += len(unchanged)
        ours, theirs = (_apply_hunks(base, start, end, group) for group in (our_group, their_group))
        yield _Region(base[start:end], ours, theirs, theirs_start)
        index, theirs_start = end, theirs_start + len(theirs)
    yield _Region(base[index:], base[index:], base[index:], theirs_start)


class _HunkGroup(NamedTuple):
    start: int
    end: int
    ours: list[Hunk]
    theirs: list[Hunk]


def _group_hunks(our_hunks: list[Hunk], their_hunks: list[Hunk]) -> list[_HunkGroup]:
    groups: list[_HunkGroup] = []
    tagged = [*((hunk, True) for hunk in our_hunks), *((hunk, False) for hunk in their_hunks)]
    for hunk, is_ours in sorted(tagged, key=lambda pair: (pair[0].start, pair[0].end)):
        if groups and _overlaps_group(hunk, groups[-1]):
            groups[-1] = groups[-1]._replace(end=max(groups[-1].end, hunk.end))
        else:
            groups.append(_HunkGroup(hunk.start, hunk.end, [], []))
        (groups[-1].ours if is_ours else groups[-1].theirs).append(hunk)
    return groups


def _overlaps_group(hunk: Hunk, group: _HunkGroup) -> bool:
    if hunk.start != group.end:
        return hunk.start < group.end
    if hunk.start == hunk.end == group.start:
        return True
    # Adjacent hunks are independent, unless both add the same item, which would then appear twice.
    added = {item for other in (*group.ours, *group.theirs) for item in other.items if item.strip()}
    return not added.isdisjoint(hunk.items)


def _apply_hunks(base: list[str], start: int, end: int, hunks: list[Hunk]) -> list[str]:
    result: list[str] = []
    for hunk in hunks:
        result += [*base[start : hunk.start], *hunk.items]
        start = hunk.end
    return result + base[start:end]


def _split_lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def _dump_rows(rows: Iterable[Any]) -> list[str]:
    return [json.dumps(row) for row in rows]


def _load_rows(rows: Sequence[str]) -> list[Any]:
    return [json.loads(row) for row in rows]


def _format_row(row: str) -> str:
    return _format_value(json.loads(row))


def _format_value(value: Any) -> str:
    if isinstance(value, dict):
        return " · ".join(filter(None, map(_format_value, value.values())))
    return "\n".join(map(_format_value, value)) if isinstance(value, list) else value or ""
