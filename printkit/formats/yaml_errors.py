"""Explains YAML syntax errors, and repairs the common ones so that parsing can resume."""

import re
from typing import NamedTuple

import yaml

from printkit.core.diagnostics import Diagnostic, SourceLocation
from printkit.formats.value_tree import create_depth_limit_error

_ENTRY = re.compile(r"(?P<prefix>\s*+(?:- ++){0,9}(?:(?!- )[^\s:#\"'\[{][^:#]*:\s+|- +))(?P<value>\S.*)")
_KEY_WITHOUT_SPACE = re.compile(r"(?P<key>\s*+(?:- +)*+[\w ]+:)(?P<value>\S.*)")
_COMPLETE_SCALAR = re.compile(r"""(?:[|>][-+\d]*|"(?:[^"\\]|\\["\\nt])*"|'(?:[^']|'')*')\s*(?:#.*)?""")
_DELIBERATE_SYNTAX = re.compile(r"#|\[*\{\s*[\w-]+:|\[[^\]]*\]?$|[&*]\w+$")  # a comment, flow collection or anchor
_MISUSED_INDICATOR = re.compile(r"(?:^\s*-|:) +(?:[&!]|\{\{)")  # valid YAML, but rejected by the tree builder
_MAX_CHECKED_LINE_LENGTH = 1000


class _LineRepair(NamedTuple):
    message: str
    hint: str
    line: str


def diagnose_yaml_error(error: yaml.YAMLError, lines: list[str], file: str) -> tuple[Diagnostic, bool]:
    """Return a diagnostic for `error` in the `lines` of `file`, and whether `lines` was repaired in place."""
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return _diagnose_reader_error(lines, file)
    index = min(error.problem_mark.line, len(lines) - 1)
    while index and not lines[index].strip():  # an unclosed bracket is reported at the end of the file
        index -= 1
    if "nesting" in (error.problem or ""):  # libyaml looks ahead, and can reach its own limit before ours
        raise create_depth_limit_error(SourceLocation(file, index + 1))
    is_in_block = "block" in (error.context or "")
    context_index = min(error.context_mark.line, index) if error.context_mark and not is_in_block else index
    candidate_indexes = [context_index, index]
    previous_index = next((other for other in range(index - 1, -1, -1) if lines[other].strip()[:1] not in "#"), index)
    if not error.context and _KEY_WITHOUT_SPACE.fullmatch(lines[previous_index]):
        candidate_indexes.append(previous_index)
    for candidate in candidate_indexes:
        if repair := _repair_line(lines[candidate]):
            lines[candidate] = repair.line
            return _create_diagnostic(repair.message, file, candidate, repair.hint), True
    cause, hint = _describe_error(error)
    message = f"Cannot parse “{lines[context_index].strip()[:80]}”: {cause}."
    return _create_diagnostic(message, file, context_index, hint), False


def _create_diagnostic(message: str, file: str, line_index: int, hint: str) -> Diagnostic:
    return Diagnostic(message, SourceLocation(file, line_index + 1), hint, code="syntax-error")


def _diagnose_reader_error(lines: list[str], file: str) -> tuple[Diagnostic, bool]:
    non_printable = yaml.reader.Reader.NON_PRINTABLE
    for index, line in enumerate(lines):
        if match := non_printable.search(line):
            lines[index] = non_printable.sub(" ", line)
            message = f"The invisible character U+{ord(match[0]):04X} follows “{line[: match.start()][-30:]}”."
            return _create_diagnostic(message, file, index, "Delete it."), True
    return Diagnostic("This file is not YAML.", SourceLocation(file), code="syntax-error"), False


def _describe_error(error: yaml.MarkedYAMLError) -> tuple[str, str]:
    """Return the cause and a hint. PyYAML has no error codes, so its wording decides."""
    context, problem = error.context or "", error.problem or ""
    if "quoted" in context:
        return "its quotes do not match", "Close the quotes, and double any backslash inside them."
    if "flow" in context:
        hint = "Close each bracket and brace, put commas between the entries, and quote text that has punctuation."
        return "its brackets or commas do not match", hint
    if "simple key" in context:
        return "it has no key and colon", "Write “key: value” or, if this continues the line above, indent it."
    is_indentation_error = "block" in context or "mapping values" in problem
    cause = "its indentation does not match the lines above" if is_indentation_error else problem
    return cause, "Align it with the other entries of its level. If it continues a text, put > after that text's key."


def _repair_line(line: str) -> _LineRepair | None:
    excerpt = line.strip()[:80]
    if "\t" in line[: len(line) - len(line.lstrip(" \t-"))]:
        hint = "Indent with spaces: two for each level."
        return _LineRepair(f"A tab indents “{excerpt}”.", hint, line.replace("\t", "  "))
    if entry := _ENTRY.fullmatch(line):
        return None if _is_valid_alone(line) else _repair_value(entry["prefix"], entry["value"].rstrip())
    if match := _KEY_WITHOUT_SPACE.fullmatch(line):
        repaired = f"{match['key']} {match['value']}"
        return _LineRepair(
            f"The colon in “{excerpt}” has no space after it.", f"Write {repaired.strip()[:100]}", repaired
        )
    return None


def _is_valid_alone(line: str) -> bool:
    """Whether `line` parses without its neighbours, in which case the error is one of structure, not of quoting."""
    if len(line) > _MAX_CHECKED_LINE_LENGTH or _MISUSED_INDICATOR.search(line):
        return False
    try:
        yaml.compose(line, yaml.BaseLoader)
    except yaml.YAMLError, RecursionError:
        return False
    return True


def _repair_value(prefix: str, value: str) -> _LineRepair | None:
    if _COMPLETE_SCALAR.fullmatch(value) or _DELIBERATE_SYNTAX.match(value):
        return None
    if match := re.match(r"[>|]-? +(\S.*)", value):
        message = f"“{match[1][:80]}” is on the same line as the {value[0]} before it."
        return _LineRepair(message, "Start the text on the next line, indented.", prefix + match[1])
    if value[0] == '"' and value.count('"') == 1:
        message, value = f"The quotes before “{value[1:80]}” are not closed.", value[1:]
    elif value[0] == value[-1] == '"' and "\\" in value:
        message, value = f"A backslash has a special meaning inside the double quotes of {value[:80]}.", value[1:-1]
    elif value[0] in "\"'*&!%@`[]{}|>," or value.startswith(("- ", "? ")):
        message = f"“{value[:80]}” starts with {value[0]}, which has a special meaning."
    elif ": " in value + " ":
        message = f"“{value[:80]}” has a colon in it, so it needs quotes."
    else:
        return None
    repaired = prefix + ("'" + value.replace("'", "''") + "'" if '"' in value or "\\" in value else f'"{value}"')
    hint = f"Write {repaired.strip()}" if len(repaired) < 120 else "Put the whole text in quotes."
    return _LineRepair(message, hint, repaired)
