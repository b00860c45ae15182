"""The LaTeX that Pandoc manuscripts contain: text commands, tabular and list environments, and simple formulas."""

import re
from collections.abc import Callable
from itertools import zip_longest

from printkit.formats.markdown.dialects.html_tables import SourceCell, format_html_table
from printkit.formats.markdown.source_text import SourceText, TextEdit, hide_text, reveal_text

type WarningReporter = Callable[[int, str], None]

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,500}+\}){0,500}+\}){0,1000}+\}"
_OPTIONAL = r"\[[^\[\]\n]{0,100}+\]"
_ARGUMENTS = re.compile(rf"\*?(?:{_GROUP}|{_OPTIONAL})*+")
_TOKEN = re.compile(r"\\(?P<name>[a-zA-Z]++)|[{}]")
_ENVIRONMENT_BOUNDARY = re.compile(r"\\(?P<side>begin|end)\{[a-zA-Z*]++\}")
_COMMENT = re.compile(r"(?<!\\)%.*")
_DRAWING = re.compile(
    r"\\begin\{tikzpicture\}(?:(?!\\(?:begin|end)\{tikzpicture\}).)*+\\end\{tikzpicture\}|\\tikz\b[^;]{0,2000}+;",
    re.DOTALL,
)
_TABULAR = re.compile(
    rf"\\begin\{{(?:tabular|longtable|tabular[x*](?=\}}\{{))\}}(?:{_OPTIONAL}|\{{[^{{}}]*+\}}(?=\{{))*+"
    rf"(?P<columns>{_GROUP})(?P<body>(?:(?!\\(?:begin|end)\{{(?:tabular|longtable)).)*+)\\end\{{[a-z*]++\}}",
    re.DOTALL,
)
_ROW_END = re.compile(rf"\\\\\*?(?:{_OPTIONAL})?|\\tabularnewline\b")
_TABLE_RULE = re.compile(r"\\(?:(?:top|mid|bottom)rule|hline|end(?:first)?head|end(?:last)?foot|cline\{[\d-]*+\})")
_MULTICOLUMN = re.compile(rf"\s*+\\multicolumn\{{(\d{{1,2}})\}}{_GROUP}")
_COLUMN_ALIGNMENTS = frozendict(c="center", r="right")
_INLINE_MATH = re.compile(
    r"\$\$(?P<display>[^$]{1,2000}+)\$\$|\$(?<!\w\$)(?P<inline>[^\s$][^$\n]{0,500}+)(?<=\S)\$(?!\w)"
)
_SCRIPT = re.compile(r"(?P<operator>[\^_])(?:\{(?P<group>[^{}]*+)\}|(?P<single>\\?\w))")
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*+)\}\{([^{}]*+)\}")

_WRAPPERS = frozendict(
    {
        name: (f"<{tag}>", f"</{tag}>")
        for name, tag in {"textbf": "b", "mathbf": "b", "textit": "i", "emph": "i"}.items()
    }
    | {"underline": ("<u>", "</u>"), "texttt": ("<code>", "</code>"), "textsuperscript": ("<sup>", "</sup>")}
    | {"textsc": ('<span class="smallcaps">', "</span>"), "footnote": ("^[", "]"), "sqrt": ("√(", ")")}
    | {"url": ("<", ">"), "caption": ("\n\n", "\n{.table-caption}\n\n")}
    | dict.fromkeys(("mbox", "text", "textrm", "textsf", "mathrm", "textnormal", "centerline"), ("", ""))
    | {
        name: (f"\n\n{'#' * level} ", "\n\n")
        for name, level in {"part": 1, "chapter": 1, "section": 1, "subsection": 2, "subsubsection": 3}.items()
    }
)
_PAGE_BREAKS = ("newpage", "clearpage", "cleardoublepage", "cleartoverso", "cleartorecto", "pagebreak")
_REPLACEMENTS = frozendict(
    dict.fromkeys(_PAGE_BREAKS, hide_text("\n\n\\page\n\n"))
    | {"columnbreak": hide_text("\n\n\\column\n\n"), "tableofcontents": "\n\n::: contents\n\n"}
    | {"printindex": "\n\n::: index\n\n", "newline": "<br>", "linebreak": "<br>", "par": "\n\n", "item": "<li>"}
    | {"ldots": "…", "dots": "…", "LaTeX": "LaTeX", "TeX": "TeX", "quad": " ", "qquad": " ", "copyright": "©"}
    | {"times": "×", "cdot": "·", "div": "÷", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "neq": "≠"}
    | {"approx": "≈", "infty": "∞", "to": "→", "rightarrow": "→", "leftarrow": "←", "sum": "∑", "circ": "°"}
    | {"lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "pi": "π", "min": "min", "max": "max"}
)
_ENVIRONMENT_TAGS = frozendict(itemize="ul", enumerate="ol", description="ul", quote="blockquote")
_LAYOUT_ENVIRONMENTS = ("minipage", "center", "flushleft", "flushright", "adjustwidth", "multicols", "table", "figure")
# These adjust LaTeX's own page layout, which the theme replaces.
_LAYOUT_SWITCHES = (
    *("null", "vfill", "hfill", "strut", "centering", "raggedright", "noindent", "indent", "frontmatter"),
    *("mainmatter", "backmatter", "appendix", "phantomsection", "maketitle", "makeindex", "tiny", "scriptsize"),
    *("footnotesize", "small", "normalsize", "large", "Large", "LARGE", "huge", "Huge", "smallskip", "medskip"),
    *("bigskip", "nopagebreak", "onecolumn", "twocolumn", "bfseries", "itshape", "left", "right", "hline", "toprule"),
    *("midrule", "bottomrule"),
)
_LAYOUT_COMMANDS = (
    *("vspace", "hspace", "pagestyle", "thispagestyle", "enlargethispage", "addcontentsline", "renewcommand"),
    *("newcommand", "setlength", "setcounter", "addtocounter", "pagenumbering", "usepackage", "markboth"),
    *("markright", "needspace"),
)
_LINE_MARKER = "\ufdd7"  # finds a line that had only layout commands, and must not end its paragraph
_EMPTIED_LINE = re.compile(f"\n{_LINE_MARKER}[ \t]*+(?=\n|\\Z)")
_PARAGRAPH = re.compile(r"(?:^[ \t]*+\S.*+\n?)++", re.MULTILINE)
_GLUE = re.compile(r" *-?[\d.]+ *[a-z]{2}")


def translate_latex(source: SourceText) -> None:
    """Translate the LaTeX environments in `source`, and the commands among its Markdown."""
    source.apply_edits(
        TextEdit(start, end, convert_raw_latex(reveal_text(source.text[start:end]), source, start))
        for start, end in _find_environments(source.text)
    )
    source.replace_matches(_PARAGRAPH, lambda match: _translate_paragraph(match, source), "\\")


def _translate_paragraph(match: re.Match[str], source: SourceText) -> str:
    if "\\" not in match[0] or match[0].startswith(("    ", "\t")):
        return match[0]
    text = _INLINE_MATH.sub(lambda formula: _convert_formula(formula, source, match.start()), match[0])
    text = text.replace("\n\\", f"\n{_LINE_MARKER}\\")
    text = _convert_commands(text, _create_reporter(source, match.start(), text), is_raw=False)
    return _EMPTIED_LINE.sub("", text).replace(_LINE_MARKER, "")


def _find_environments(text: str) -> list[tuple[int, int]]:
    """Return the extent of each outermost environment."""
    extents, depth, start = [], 0, 0
    for boundary in _ENVIRONMENT_BOUNDARY.finditer(text):
        if boundary["side"] == "begin":
            start, depth = start if depth else boundary.start(), depth + 1
        elif depth and not (depth := depth - 1):
            extents.append((start, boundary.end()))
    return extents


def _create_reporter(source: SourceText, start: int, text: str) -> WarningReporter:
    """`text` starts at `start` in `source`, and has the same line count, if not the same length."""
    position, source_position = 0, start

    def report_warning(offset: int, message: str) -> None:
        nonlocal position, source_position
        for _ in range(text.count("\n", position, offset)):
            source_position = source.text.find("\n", source_position) + 1 or source_position
        position = offset
        source.warn_unsupported(source_position, message)

    return report_warning


def convert_raw_latex(latex: str, source: SourceText, start: int) -> str:
    """Return `latex`, which is at offset `start` of `source`, as Markdown and HTML."""
    latex = "\n".join(_COMMENT.sub("", line).strip() for line in latex.split("\n"))
    report_warning = _create_reporter(source, start, latex)

    first_inline_offset = latex.find("\\tikz")

    def remove_drawing(drawing: re.Match[str]) -> str:
        if "\\begin" in drawing[0] or drawing.start() == first_inline_offset:
            report_warning(drawing.start(), "TikZ drawings are left out. Insert each as an image.")
        return "\n" * drawing[0].count("\n")

    latex = _DRAWING.sub(remove_drawing, latex)
    latex = _INLINE_MATH.sub(lambda formula: _convert_formula(formula, source, start), latex)
    latex = _TABULAR.sub(lambda table: _convert_tabular(table, source, start), latex)
    latex = re.sub(r"\\[{}]", lambda brace: hide_text(brace[0]), _ROW_END.sub("<br>", latex))
    markdown = _convert_commands(latex.replace("~", "\xa0"), _create_reporter(source, start, latex), is_raw=True)
    return reveal_text(re.sub(r"(?m)^ +", "", markdown).replace("``", "“").replace("''", "”"))


def _convert_tabular(table: re.Match[str], source: SourceText, start: int) -> str:
    letters = re.findall("[a-zA-Z]", re.sub(_GROUP, "", table["columns"][1:-1]))
    rows = []
    for row_text in _ROW_END.split(_TABLE_RULE.sub("", table["body"])):
        texts = re.split(r"(?<!\\)&", row_text)
        cells = []
        for text, letter in zip_longest(texts, letters[: len(texts)], fillvalue=""):
            span = _MULTICOLUMN.match(text)
            content = _convert_commands(
                text[span.end() :] if span else text,
                lambda _, message: source.warn_unsupported(start, message),
                is_raw=True,
            )
            cells.append(SourceCell(content, _COLUMN_ALIGNMENTS.get(letter, ""), int(span[1]) if span else 1))
        if len(cells) > 1 or cells[0].text.strip():
            rows.append(cells)
    has_header = len(rows) > 1 and _TABLE_RULE.search(_ROW_END.split(table["body"], 2)[1]) is not None
    return hide_text(format_html_table(rows, header_count=1 if has_header else 0))


def _convert_commands(text: str, report_warning: WarningReporter, *, is_raw: bool) -> str:
    """Unless the text `is_raw` LaTeX, braces that belong to no command are Markdown, and stay."""
    pieces: list[str] = []
    closers: list[str] = []
    position = 0
    while token := _TOKEN.search(text, position):
        pieces.append(text[position : token.start()])
        position = token.end()
        if token[0] == "{":
            is_group = is_raw or text.startswith("\\", position)
            pieces.append("" if is_group else "{")
            closers.append("" if is_group else "}")
        elif token[0] == "}":
            pieces.append(closers.pop() if closers else "" if is_raw else "}")
        else:
            replacement, closer, position = _convert_command(token, report_warning, is_raw)
            pieces.append(replacement)
            if closer is not None:
                closers.append(closer)
    return "".join([*pieces, text[position:]])


def _convert_command(
    token: re.Match[str], report_warning: WarningReporter, is_raw: bool
) -> tuple[str, str | None, int]:
    """Return the command's replacement, that of the closing brace if its argument is still to be read, and its end."""
    name, text = token["name"], token.string
    arguments = match[0] if (match := _ARGUMENTS.match(text, token.end())) else ""
    end, groups = token.end() + len(arguments), [group[1:-1] for group in re.findall(_GROUP, arguments)]
    if name in _REPLACEMENTS:
        label = arguments[1:-1] if name == "item" and arguments.startswith("[") else ""
        return _REPLACEMENTS[name] + (f"<b>{label}</b>" if label else ""), None, end
    if name in _LAYOUT_SWITCHES or name in _LAYOUT_COMMANDS:
        return "", None, end if name in _LAYOUT_COMMANDS else token.end()
    if name in ("hskip", "vskip"):
        return "", None, glue.end() if (glue := _GLUE.match(text, end)) else end
    if groups and (replacement := _convert_by_arguments(name, groups, token.start(), report_warning)) is not None:
        return replacement, None, end
    if not groups and (name in ("page", "column") or (not is_raw and _is_in_path(token))):
        return token[0], None, token.end()  # a directive, or part of a path such as C:\games
    opener, closer = _WRAPPERS.get(name, ("", ""))
    if name == "href" and len(groups) == 2:
        opener, closer = "[", hide_text(f"](<{groups[0]}>)")
    elif name not in _WRAPPERS:
        report_warning(token.start(), f"The LaTeX command \\{name} is left out. Any text in it is printed.")
    if not groups or not arguments.endswith("}"):
        return "", None, end
    return opener, closer, end - len(groups[-1]) - 1


def _is_in_path(token: re.Match[str]) -> bool:
    previous = token.string[token.start() - 1 : token.start()]
    return previous.isalnum() or previous == ":"


def _convert_by_arguments(name: str, groups: list[str], offset: int, report_warning: WarningReporter) -> str | None:
    argument = " ".join(groups[0].split())
    if name in ("begin", "end"):
        if tag := _ENVIRONMENT_TAGS.get(argument):
            return f"\n\n<{tag}>" if name == "begin" else f"</{tag}>\n\n"
        if name == "begin" and argument.rstrip("*") not in _LAYOUT_ENVIRONMENTS:
            report_warning(offset, f"The LaTeX environment “{argument}” is not supported. Its text is printed.")
        return ""
    match name:
        case "index":
            return _convert_index_entry(argument)
        case "label":
            return f'<a id="{re.sub(r"[^\w:.-]", "-", argument)}"></a>'
        case "pageref" | "ref" | "autoref":
            return hide_text(f"{{page:{re.sub(r'[^\w:.-]', '-', argument)}}}")
        case "includegraphics":
            return hide_text(f"![](<{argument}>)")
    return None


def _convert_index_entry(entry: str) -> str:
    term, _, encapsulator = entry.partition("|")
    levels = [re.sub(r"\\[a-z]+|[{}]", "", level.rpartition("@")[-1]) for level in term.split("!")]
    if reference := re.fullmatch(r"see(also)?\{([^{}]*)\}", encapsulator):
        levels[-1] += f", see{' also' if reference[1] else ''} {reference[2].replace('!', ' > ')}"
    return hide_text(f"{{index:{' > '.join(levels)}}}")


def translate_math(source: SourceText) -> None:
    """Translate each `$formula$` of `source` to text, with superscripts and subscripts."""
    source.replace_matches(_INLINE_MATH, lambda formula: _convert_formula(formula, source, formula.start()), "$")


def _convert_formula(formula: re.Match[str], source: SourceText, offset: int) -> str:
    def convert_fraction(fraction: re.Match[str]) -> str:
        return "/".join(term if term.isalnum() else f"({term})" for term in fraction.groups())

    def convert_script(script: re.Match[str]) -> str:
        tag = "sup" if script["operator"] == "^" else "sub"
        return f"<{tag}>{script['group'] or script['single'] or ''}</{tag}>"

    latex = re.sub(r"\\[,;:! ]", " ", reveal_text(formula["display"] or formula["inline"])).replace("*", "∗")
    latex = _SCRIPT.sub(convert_script, _FRACTION.sub(convert_fraction, latex.replace("<", "&lt;")))
    text = _convert_commands(latex, lambda _, message: source.warn_unsupported(offset, message), is_raw=True)
    return hide_text(text.strip().replace("∗", "\\*"))
