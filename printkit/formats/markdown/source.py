"""Masks printkit's own syntax, so that a CommonMark parser passes it through.

Every mask keeps the line count and is reversible, because only the parser knows which lines are code.
"""

import re
from functools import cached_property

from printkit.formats.markdown.attributes import ATTRIBUTES_PATTERN
from printkit.formats.prose import LITERAL_MARKER

# Noncharacters, which Unicode reserves for a program's internal use.
VALUE_START, VALUE_END, DIRECTIVE_MARKER = "\ufdd1", "\ufdd2", "\ufdd3"
MASKED_SPACE, MASKED_ASTERISK = "\ufdd4", "\ufdd5"
WIKILINK_SCHEME = "\ufdd6"  # starts the destination of a link or image that names a note or an attachment
VALUE_PATTERN = rf"{VALUE_START}(?P<value>\d+){VALUE_END}(?:\s{VALUE_END})*"
DIRECTIVE_START, DIRECTIVE_END = f"<?{DIRECTIVE_MARKER}", f"{DIRECTIVE_MARKER}?>"
BLOCK_TAG_PATTERN = (
    "article aside blockquote body caption center col colgroup dd details div dl dt figcaption figure footer "
    "h1 h2 h3 h4 h5 h6 head header hr html li main nav ol p pre section summary table tbody td tfoot th thead tr ul"
).replace(" ", "|")

_SPACED_IMAGE_NAME = re.compile(
    r"\]\([^\s()<>\"\[\]][^\n()<>\"\[\]]{0,200}?\.(?i:png|jpe?g|svg|gif|webp|md(?:#[^\s()]*+)?)(?=\)| +\")"
)
_MARKER_AND_NBSP = re.compile(r"^[ \xa0>]*+(?:#{1,6}|[-+*]|\d{1,9}[.)])\xa0", re.MULTILINE)
_UNBREAKABLE_PHRASE = r"(?:\xa0\S++){6,}+"  # some web editors save every space so, and the line could not wrap
_EXPRESSION = re.compile(r"\{\{(?<!\\\{\{)((?:(?!\{\{|\}\}|\n[ \t]*\n).)++)\}\}", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:(?P<backslash>\\)|[\"'{:.-]|\[(?=\^))")
_MULTIPLICATION = re.compile(
    r"\*(?:(?<=\d\*)(?=[^\W_]|\()|(?<=\)\*)(?=[\d(])|(?<=[^\W\d_]\*)(?=d?\d)|(?<=\d\*)\*(?=\d))"
)
_SPECIAL_LINE = re.compile(
    r"\n[ \t>]*+(?:"
    r"(?P<directive>:::.*|(?:(?<=>)|(?<=> ))\[![^\]\n]{1,100}+\](?!\().*"
    r"|\\(?i:page(?:break)?|(?:new|clear|cleardouble)page|column(?:break)?)[ \t]*$"
    rf"|(?:{ATTRIBUTES_PATTERN}|\{{:toc\}})[ \t]*$)"
    r"|(?:(?:[-+*]|\d{1,9}[.)])[ \t]++)*+(?:"
    rf"(?P<tag><(?!/?(?i:{BLOCK_TAG_PATTERN})(?![\w-]))(?P<invisible>!--|(?i:script|style)\b)?)"
    # The parser would start a definition at any colon, as in “:skull:”.
    r"|(?P<colon>:(?! +\S))"
    # “[Goblin]: attacks” has the form of a link definition and would vanish, so the destination must look like a URL.
    r"|(?P<label>\[(?!\^)[^\[\]]{1,999}+\]:(?!\s*+<?(?:[#/>]|\w++:\S|[^\s.]*+\.++[a-zA-Z/]|[^\n<>]*\.\w+>)))))",
    re.MULTILINE,
)
_MASK = re.compile(
    f"{VALUE_PATTERN}|{re.escape(DIRECTIVE_START)}|{re.escape(DIRECTIVE_END)}"
    f"|[{LITERAL_MARKER}{VALUE_END}{DIRECTIVE_MARKER}{WIKILINK_SCHEME}]"
)
ANY_MASK = re.compile("[\ufdd0-\ufdd6]")


class MaskedSource:
    """The masked form of `text`. With `has_expressions`, each `{{ … }}` is replaced by an index into `expressions`."""

    def __init__(self, text: str, *, has_expressions: bool = False) -> None:
        self.expressions: list[str] = []
        self._last_closer_offsets: dict[str, int] = {}
        if "\xa0" in text:  # easily typed after “#” on a Mac, or copied from a web page
            text = _MARKER_AND_NBSP.sub(lambda marker: marker[0].replace("\xa0", " "), text)
            text = re.sub(_UNBREAKABLE_PHRASE, lambda phrase: phrase[0].replace("\xa0", " "), text)
        # CommonMark allows no spaces in a destination, but file names have them.
        text = _SPACED_IMAGE_NAME.sub(lambda name: name[0].replace(" ", MASKED_SPACE), text)
        if has_expressions:
            text = _EXPRESSION.sub(self._mask_expression, text)
        text = _ESCAPE.sub(lambda escape: escape[0] if escape["backslash"] else escape[0] + LITERAL_MARKER, text)
        text = _MULTIPLICATION.sub(lambda operator: MASKED_ASTERISK * len(operator[0]), text)
        self.text = _SPECIAL_LINE.sub(self._mask_line, "\n" + text)[1:]

    def unmask_text(self, text: str) -> str:
        """Return `text`, a part of the masked source, as it was typed."""
        if text.isascii():
            return text
        text = _MASK.sub(lambda mask: "{{" + self.expressions[int(mask["value"])] + "}}" if mask["value"] else "", text)
        return text.replace(MASKED_SPACE, " ").replace(MASKED_ASTERISK, "*")

    @cached_property
    def closed_tags(self) -> set[str]:
        """The names of the HTML tags that have an end tag anywhere in the file."""
        return {name.lower() for name in re.findall(r"</(\w+)", self.text)}

    def _mask_expression(self, match: re.Match[str]) -> str:
        self.expressions.append(match[1].replace(MASKED_SPACE, " "))
        continuation_lines = f"\n{VALUE_END}" * match[1].count("\n")
        return f"{VALUE_START}{len(self.expressions) - 1}{VALUE_END}{continuation_lines}"

    def _mask_line(self, match: re.Match[str]) -> str:
        if directive := match["directive"]:
            # A processing instruction is a block of one line, which ends a paragraph, a list or a table.
            return match[0].removesuffix(directive) + DIRECTIVE_START + directive + DIRECTIVE_END
        if match["invisible"] and self._has_closer(match):
            return match[0]
        # With a character before it, the line starts a paragraph and cannot absorb the lines after it.
        opener = match["tag"] or match["label"] or match["colon"]
        return match[0].removesuffix(opener) + LITERAL_MARKER + opener

    def _has_closer(self, match: re.Match[str]) -> bool:
        closer = "-->" if match["invisible"] == "!--" else f"</{match['invisible'].lower()}>"
        if closer not in self._last_closer_offsets:
            self._last_closer_offsets[closer] = max(match.string.rfind(closer), match.string.rfind(closer.upper()))
        return self._last_closer_offsets[closer] > match.start()
