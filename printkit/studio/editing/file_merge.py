"""Chooses how to merge three texts of a file: by lines, or by the fields of its schema."""

from contextlib import suppress

from printkit.core.diagnostics import InputError
from printkit.schema.model import Schema
from printkit.studio.editing.diff import count_words
from printkit.studio.editing.merge import Merger
from printkit.studio.editing.yaml_editing import parse_form_values, update_yaml


def merge_file(merger: Merger, base: str, ours: str, theirs: str, schema: Schema | None) -> str:
    """Return the merge of `ours` and `theirs`. `merger` supplies the resolutions and collects the conflicts."""
    if ours in (base, theirs):
        return theirs
    if not merger.confirm_ours and theirs == base:
        return ours
    if schema and not merger.confirm_ours:
        with suppress(InputError):
            if (merged := _merge_records(merger, base, ours, theirs, schema)) is not None:
                return merged
        merger.reset()
    return merger.merge_text(base, ours, theirs)


def _merge_records(merger: Merger, base: str, ours: str, theirs: str, schema: Schema) -> str | None:
    """Return None if a text is not a record, or if merging fields would drop something else that `ours` added."""
    base_values, our_values, their_values = (parse_form_values(text, schema) for text in (base, ours, theirs))
    if None in (base_values, our_values, their_values):
        return None
    values = merger.merge_values(base_values, our_values, their_values)
    line_merger = Merger()
    merged_lines = line_merger.merge_text(base, ours, theirs)
    if not line_merger.conflicts and parse_form_values(merged_lines, schema) == values:
        return merged_lines
    added_words = count_words(ours).keys() - count_words(base).keys()
    if added_words <= count_words(update_yaml(base, our_values, schema)).keys():
        return update_yaml(theirs, values, schema)
    return None
