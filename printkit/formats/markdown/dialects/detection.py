"""Decides a file's dialect, from its `dialect` setting or from evidence in its source."""

import re
from typing import NamedTuple

from printkit.core.diagnostics import SourceLocation, create_input_error, format_suggestion
from printkit.core.located import get_location
from printkit.formats.markdown.source_text import contains_marker, hide_code

DIALECT_NAMES = ("commonmark", "homebrewery", "homebrewery-legacy", "obsidian", "pandoc", "mkdocs", "docusaurus")
WIKILINK_PATTERN = r"\[\[(?! *\d*[dD]\d| *\d+ *[-+*/,\]])(?P<target>[^\[\]\n]{1,500}+)\]\]"  # not a roll: [[2d6]]

_FLOW = "flow"
_ALIASES = frozendict(
    dict.fromkeys(("markdown", "github", "gfm", "jekyll", "printkit"), "commonmark")
    | {"legacy": "homebrewery-legacy", "v3": "homebrewery"}
)
_MIN_LABELLED_BREAK_FRACTION = 0.25
_LABELLED_BREAK = re.compile(r"\n\*\*[^*\n]++\*\*.*+(?<!  )(?<!\\)(?<!<br>)(?=\n\*\*[^*\n]++\*\*)")
_SOFT_BREAK = re.compile(r"\n[\w*].*+(?<!  )(?=\n[^\W\d]|\n\*\*)")
_WRAPPED_LINE = r"(?m)^[\w*].{55,130}+(?<![.!?:;*”\"\])|\s])\n(?=[\w*=\[(\"“])"


class Dialect(NamedTuple):
    """A dialect's `name`, which is empty if undecided. If it `ignores_breaks`, \\page and \\column do nothing."""

    name: str = ""
    ignores_breaks: bool = False
    keeps_line_breaks: bool = False

    @property
    def is_homebrewery(self) -> bool:
        """Whether it is either of Homebrewery's renderers."""
        return self.name.startswith("homebrewery")


class DialectEvidence(NamedTuple):
    """The `description` of the syntax on `line` that indicates the dialect `name`."""

    name: str
    description: str
    line: int


class _EvidenceRule(NamedTuple):
    name: str
    description: str
    trigger: str  # a substring of every match, which is faster to search for
    pattern: str


_RULES = (
    _EvidenceRule(
        "homebrewery",
        "a {{ block",
        "{{",
        r"\n *\{\{(?:[\w#][^\s{}]*+ *\n|(?:pageNumber|footnote|\w+Cover|banner|fa[srb]?,|df,|[\w,-]*+:[^\s{}])\b)",
    ),
    _EvidenceRule("homebrewery", "a :: definition", "::", r"\*\* *::[ \t]"),
    _EvidenceRule("homebrewery-legacy", "a ___ stat block", "___", r"\n___ *\n> *#"),
    _EvidenceRule(
        "homebrewery-legacy",
        "a Homebrewery class",
        "class=",
        r"""<div class=['"](?:pageNumber|descriptive|classTable|spellList)""",
    ),
    _EvidenceRule("obsidian", "a wikilink", "[[", WIKILINK_PATTERN),
    _EvidenceRule("obsidian", "a %% comment", "%%", r"(?<!\w)%%"),
    _EvidenceRule("obsidian", "a block id", "^", r"\^(?<=\s\^)(?=[\w-]*[a-z])[a-z0-9-]{4,}+ *(?:\n|\Z)"),
    _EvidenceRule("obsidian", "a folded or titled callout", "[!", r"> ?\[![\w-]++\](?:[+-]| +\S)"),
    _EvidenceRule(
        "pandoc",
        "a LaTeX command",
        "\\",
        r"\\(?:(?:begin|index|textbf|textit|emph|[vh]space\*?|pagestyle|label|pageref|section)\{"
        r"|(?:clearpage|tableofcontents|newline|vfill|noindent|mainmatter|bigskip|medskip)\b)",
    ),
    _EvidenceRule("pandoc", "a table caption", "Table:", r"\n\nTable: \S"),
    _EvidenceRule("pandoc", "a Pandoc table", "--", r"\n(?:\+[-=:]{3,}+\+| *-{3,}+ +-{3,}+[ -]*+\n *[^\s-])"),
    _EvidenceRule("docusaurus", "an MDX import", "import ", r"""\nimport [^\n]{1,200} from ['"]"""),
    _EvidenceRule("mkdocs", "an admonition", "!!! ", r"\n!!! [a-z]"),
)


def parse_dialect(setting: object, location: SourceLocation) -> Dialect:
    """Parse `setting`, written at `location`: a dialect's name, the word “flow”, or both."""
    words = re.findall(r"[^\s,]+", " ".join(map(str, setting)) if isinstance(setting, list) else str(setting).lower())
    names = [_ALIASES.get(word, word) for word in words if word != _FLOW]
    for index, name in enumerate(names):
        if index or name not in DIALECT_NAMES:
            message, hint = f"“{setting}” is not a dialect.", format_suggestion(name, [*DIALECT_NAMES, _FLOW])
            raise create_input_error(message, get_location(setting, location), hint, code="invalid-value")
    return create_dialect(names[0] if names else "", ignores_breaks=_FLOW in words)


def create_dialect(name: str, *, ignores_breaks: bool = False) -> Dialect:
    """Return the dialect `name`, which `ignores_breaks` or not."""
    return Dialect(name, ignores_breaks, keeps_line_breaks=name == "obsidian")


def find_dialect_evidence(body: str) -> DialectEvidence | None:
    """Return the strongest evidence of a dialect in `body`, outside its code."""
    text, hidden_text = "\n" + body, ""
    for rule in _RULES:
        if contains_marker(text, rule.trigger) and re.search(rule.pattern, text):
            hidden_text = hidden_text or hide_code(text)
            if match := re.search(rule.pattern, hidden_text):
                return DialectEvidence(rule.name, rule.description, _get_line(match))
    labelled_breaks = list(_LABELLED_BREAK.finditer(text)) if "**" in text else []
    if labelled_breaks and len(labelled_breaks) >= _MIN_LABELLED_BREAK_FRACTION * len(_SOFT_BREAK.findall(text)):
        return DialectEvidence("obsidian", "lines that rely on single line breaks", _get_line(labelled_breaks[0]))
    return None


def is_hard_wrapped(body: str) -> bool:
    """Return whether most line ends in the paragraphs of `body` are in mid-sentence, as an editor wraps them."""
    wrapped_count = len(re.findall(_WRAPPED_LINE, body))
    return wrapped_count > 0 and 2 * wrapped_count >= len(_SOFT_BREAK.findall("\n" + body))


def _get_line(match: re.Match[str]) -> int:
    """The text has an extra first line, which makes the count of line ends the line number."""
    return match.string.count("\n", 0, match.end() - len(match[0].lstrip("\n")))
