"""Separates a file's metadata from its body: YAML front matter, a Homebrewery header or a Pandoc title block."""

import re
from collections.abc import Collection

from printkit.core.diagnostics import DiagnosticCollector, InputError, SourceLocation, find_close_match
from printkit.core.located import LocatedDict, LocatedString, get_location, normalize_key
lazy from printkit.formats.yaml_file import parse_yaml

BOOK_SETTINGS = (
    *("title", "subtitle", "author", "date", "blurb", "language", "theme", "page-size", "columns", "margin", "size"),
    *("font", "title-font", "fallback", "contents", "chapters", "words", "dialect", "page-references", "direction"),
    *("cover", "back-cover", "cover-spread", "cover-title", "cover-focus", "background"),
)
SETTING_NAMES = frozendict(
    {normalize_key(name): name for name in BOOK_SETTINGS}
    | {"lang": "language", "authors": "author", "fontsize": "size", "papersize": "page-size", "toc": "contents"}
    | {"tocdepth": "contents", "dir": "direction"}
)
ORDER_KEYS = ("navorder", "sidebarposition", "order", "weight")

_JEKYLL_KEYS = """layout permalink published category categories tags tag excerpt excerpt_separator description slug
    redirect_from redirect_to parent grand_parent has_children has_toc nav_exclude search_exclude last_modified_at
    last_modified_date sitemap image comments render_with_liquid"""
_OBSIDIAN_KEYS = "aliases alias cssclasses cssclass publish created modified updated statblock"
_PANDOC_KEYS = """abstract keywords subject rights publisher identifier documentclass classoption geometry
    header-includes include-before include-after mainfont sansfont monofont mathfont fontfamily linestretch linkcolor
    urlcolor colorlinks numbersections secnumdepth lof lot toc-title bibliography csl link-citations nocite css
    thanks institute logo titlegraphic pagestyle indent links-as-notes"""
_SITE_GENERATOR_KEYS = "id sidebar_label hide_title hide_table_of_contents draft unlisted hide template icon"
_OTHER_TOOL_KEYS = frozenset(
    map(normalize_key, f"{_JEKYLL_KEYS} {_OBSIDIAN_KEYS} {_PANDOC_KEYS} {_SITE_GENERATOR_KEYS}".split())
) | frozenset(ORDER_KEYS)
_HOMEBREWERY_KEYS = frozendict(title="title", description="blurb", lang="language", authors="author", dialect="dialect")

_FRONT_MATTER = re.compile(
    r"(?P<opening>\s*+---)[ \t]*"
    r"(?P<yaml>\n(?:[ \t]*(?:#.*)?\n)*+(?:[ \t]*[\"']?\w[\w -]*+[\"']?:(?:.*\n)+?)??)(?:---|\.\.\.)[ \t]*$",
    re.MULTILINE,
)
_KEY_LINE = re.compile(r"^[\"']?(?P<key>[^#\n:\"']*+)[\"']?:(?=\s|$)(?P<value>.*)", re.MULTILINE)
_HOMEBREWERY_HEADER = re.compile(r"(?P<opening>\s*+```metadata)[ \t]*(?P<yaml>\n(?:.*\n)*?)```[ \t]*$", re.MULTILINE)
_TITLE_BLOCK = re.compile(r"% +(?P<title>\S.*)(?:\n%(?!%) *(?P<author>.*)(?:\n%(?!%) *(?P<date>.*))?)?(?=\n|\Z)")
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_ESCAPE = re.compile(r"\\([&%$#_*])")
_DISPLAYED_SETTINGS = ("title", "subtitle", "author", "date", "blurb")


def split_front_matter(text: str, file: str, diagnostics: DiagnosticCollector) -> tuple[LocatedDict, str]:
    """Return the metadata of `text` from `file`, and the text with blank lines in its place.

    Keys are in lower case. A Homebrewery header's `renderer` becomes the key `dialect`. Errors go to `diagnostics`.
    """
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    front_matter = LocatedDict()
    front_matter.location = SourceLocation(file, 1)
    if (match := _FRONT_MATTER.match(text)) and not _is_prose(match["yaml"]):
        if (mapping := _parse_mapping(match, file, diagnostics)) is None:
            return front_matter, text
        _copy_entries(mapping, front_matter, diagnostics)
        text = _blank_out(match, text)
    elif match:  # each line stays a line, and the second rule must not make them a heading
        lines = match["yaml"].replace("\n", "  \n")
        return front_matter, f"{match['opening']}{lines}***{text[match.end() :]}"
    elif match := _TITLE_BLOCK.match(text):
        values = {key: value.strip() for key, value in match.groupdict().items() if value}
        front_matter.update({key: LocatedString(value, front_matter.location) for key, value in values.items()})
        text = _blank_out(match, text)
    if match := _HOMEBREWERY_HEADER.match(text):
        _copy_homebrewery_header(_parse_mapping(match, file, diagnostics) or {}, front_matter)
        text = _blank_out(match, text)
    clean_displayed_settings(front_matter)
    return front_matter, text


def _blank_out(match: re.Match[str], text: str) -> str:
    return "\n" * match[0].count("\n") + text[match.end() :]


def _is_prose(block: str) -> bool:
    """Whether the text between two rules is a heading, or labelled sentences such as “Quest: Find the bell.”."""
    entries = list(_KEY_LINE.finditer(block))
    if not entries:
        return bool(block.strip())
    return all(
        entry["key"][:1].isupper() and not is_known_key(entry["key"]) and entry["value"].rstrip().endswith(tuple(".!?"))
        for entry in entries
    )


def _parse_mapping(match: re.Match[str], file: str, diagnostics: DiagnosticCollector) -> dict[str, object] | None:
    try:
        value = parse_yaml("\n" * match["opening"].count("\n") + match["yaml"], file)
    except InputError as error:
        diagnostics.extend(error.diagnostics)
        return {}
    return value if isinstance(value, dict) else None


def _copy_entries(mapping: dict[str, object], front_matter: LocatedDict, diagnostics: DiagnosticCollector) -> None:
    for key, value in mapping.items():
        name = LocatedString(key.lower(), get_location(key))
        if name in front_matter:
            message = f"The front matter gives “{name}” twice."
            diagnostics.add_error(message, name.location, "Remove one of them.", code="duplicate-key")
        front_matter[name] = value


def _copy_homebrewery_header(header: dict[str, object], front_matter: LocatedDict) -> None:
    """The header's other keys, such as its `theme`, describe the web site."""
    for key, value in header.items():
        if key in _HOMEBREWERY_KEYS and value:
            front_matter.setdefault(LocatedString(_HOMEBREWERY_KEYS[key], get_location(key)), value)
    renderer = header.get("renderer", "V3")
    dialect = "homebrewery-legacy" if str(renderer).lower() == "legacy" else "homebrewery"
    front_matter.setdefault("dialect", LocatedString(dialect, get_location(renderer, front_matter.location)))


def clean_displayed_settings(settings: LocatedDict) -> None:
    """Remove comments and backslash escapes from those of `settings` that are printed."""

    def clean_value(value: object) -> object:
        if isinstance(value, list):
            value[:] = map(clean_value, value)
        elif isinstance(value, str):
            return LocatedString(_ESCAPE.sub(r"\1", _COMMENT.sub("", value)).strip(), get_location(value))
        return value

    for key, value in settings.items():
        if SETTING_NAMES.get(normalize_key(key)) in _DISPLAYED_SETTINGS:
            settings[key] = clean_value(value)


def is_known_key(key: str) -> bool:
    """Return whether `key` is a setting of printkit, or of Jekyll, Obsidian, Pandoc or a site generator."""
    return normalize_key(key) in SETTING_NAMES or normalize_key(key) in _OTHER_TOOL_KEYS


def report_unknown_keys(keys: Collection[str], diagnostics: DiagnosticCollector) -> None:
    """Add a warning to `diagnostics` for each of `keys` that no known tool defines."""
    for key in keys:
        if not is_known_key(key):
            match = find_close_match(key, BOOK_SETTINGS)
            hint = f"Did you mean “{match}”?" if match else "To print it, move it below the front matter."
            message = f"“{key}” is not a setting, so it is ignored."
            diagnostics.add_warning(message, get_location(key), hint, code="unknown-key")
