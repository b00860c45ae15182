"""Directive lines: `::: name`, `\\page`, `\\column`, a callout's `[!type]`, and `{.style #id}`."""

import re

from printkit.core.content import Element, get_plain_text
from printkit.formats.markdown.attributes import normalize_style_name, parse_attributes
from printkit.formats.markdown.tree import TreeBuilder

# The types of Docusaurus and Quarto. Unless the theme has a style of that name, each is a sidebar.
ADMONITION_NAMES = ("note", "tip", "info", "warning", "danger", "caution", "important")

_BREAK_TARGETS = frozendict(
    dict.fromkeys(("page", "pagebreak", "newpage", "clearpage", "cleardoublepage"), "page")
    | dict.fromkeys(("column", "columnbreak"), "column")
)
_OPENING_FENCE = re.compile(
    r"\{(?P<attributes> *[.#][^{}]*)\}(?P<text_after>.*)"
    r"|(?P<name>[\w-]+)(?:\[(?P<bracketed_title>.*)\](?:\{[^{}]*\})?|(?P<text>.*))"
)
_TRAILING_ATTRIBUTES = re.compile(r"\{( *[.#][^\W\d][^{}]*)\}$")
_CALLOUT = re.compile(r"\[!(?P<type>[^\]|]*)[^\]]*\][+-]?(?P<title>.*)")
_PART_ARGUMENT = re.compile(r"""(?P<key>[\w-]+) *= *(?:"([^"]*)"|“([^”]*)”|'([^']*)'|(\S+))|\S+""")
_SELF_CLOSING_KINDS = ("break", "contents", "index", "part", "include")


def apply_directive(line: str, tree: TreeBuilder) -> str:
    """Apply the directive `line` to `tree`. Return the title of the box that it opens, which is still Markdown."""
    tree.end_paragraph(read_attributes=True)
    line = line.strip()
    if line.startswith("{"):
        _apply_attribute_line(line[1:-1], tree)
    elif callout := _CALLOUT.fullmatch(line):
        return _start_callout(callout, tree)
    elif line.startswith("\\"):
        tree.add_blocks(Element("break", tree.location, options={"to": _BREAK_TARGETS[line[1:].lower()]}))
    elif (text := line.lstrip(":")).strip(" :"):
        return _open_fence(text.rstrip(":").strip() if text.endswith(":::") else text.strip(), tree, text[0] != " ")
    elif block := tree.find_open_block("column", "directive"):
        tree.close_block(block)
    elif not (last := tree.get_last_block()) or last.kind not in _SELF_CLOSING_KINDS:
        message, hint = "This ::: has no box to close.", "Remove it, or indent it as its box is."
        tree.diagnostics.add_warning(message, tree.location, hint, code="unmatched-delimiter")
    return ""


def _start_callout(callout: re.Match[str], tree: TreeBuilder) -> str:
    quote = tree.open_blocks[-1]
    if quote.element.options.get("style") == "quote" and not quote.children:
        quote.element.options["style"] = "sidebar"
    return callout["title"].strip() or callout["type"].strip().replace("-", " ").capitalize()


def _open_fence(text: str, tree: TreeBuilder, is_unspaced: bool) -> str:
    """`is_unspaced` is Docusaurus's form, `:::tip`, in which the title defaults to the type."""
    match = _OPENING_FENCE.fullmatch(text)
    if not match:
        hint = "Write it like “::: sidebar A title”."
        tree.diagnostics.add_error("A name must follow :::.", tree.location, hint, code="invalid-directive")
        tree.open_block("column", "directive", style="sidebar")
        return text
    attributes = match["attributes"] or ""
    title = (match["bracketed_title"] or match["text"] or match["text_after"] or "").removeprefix(":").strip()
    name = normalize_style_name(match["name"] or next(iter(parse_attributes(attributes).classes), ""))
    if _add_self_closing(name, title, tree):
        return ""
    if trailing := _TRAILING_ATTRIBUTES.search(title):
        attributes, title = trailing[1], title[: trailing.start()].strip()
    element = tree.open_block("column", "directive").element
    tree.apply_attributes(element, attributes)
    element.options.pop("style", None)
    if name == "span":
        element.options["span"] = True
    elif name:
        element.options["style"] = name.removeprefix("callout-")
    default_title = name.capitalize() if is_unspaced and name in ADMONITION_NAMES else ""
    return title or parse_attributes(attributes).properties.get("title", default_title)


def _add_self_closing(name: str, argument: str, tree: TreeBuilder) -> bool:
    """Return False if `name` opens a box instead."""
    compact_name = name.replace("-", "").replace("_", "")
    if name == "part":
        _add_part(tree.source.unmask_text(argument), tree)
    elif name == "include":
        target = tree.source.unmask_text(argument).strip("\"'“”<>")
        tree.add_blocks(Element("include", tree.location, options={"target": target}))
    elif name in ("contents", "index") or (compact_name in _BREAK_TARGETS and compact_name not in ("page", "column")):
        if argument:
            message, hint = f"“{argument}” cannot follow this directive.", "Put it on a line of its own."
            tree.diagnostics.add_error(message, tree.location, hint, code="invalid-directive")
        target = _BREAK_TARGETS.get(compact_name, "")
        tree.add_blocks(Element("break" if target else name, tree.location, options={"to": target} if target else {}))
    else:
        return False
    return True


def _add_part(text: str, tree: TreeBuilder) -> None:
    name, *rest = text.split(None, 1) or [""]
    hint = 'Write it like: ::: part NAME key=value other="two words"'
    if not name or "=" in name:
        tree.diagnostics.add_error("The part has no name.", tree.location, hint, code="invalid-directive")
        return
    arguments = {}
    for argument in _PART_ARGUMENT.finditer("".join(rest)):
        key, *values = argument.groups()
        if key:
            arguments[key] = "".join(filter(None, values))
        else:
            message = f"“{argument[0]}” is not a key and a value."
            tree.diagnostics.add_error(message, tree.location, hint, code="invalid-directive")
    tree.add_blocks(Element("part", tree.location, options={"name": name, "arguments": arguments}))


def _apply_attribute_line(attributes: str, tree: TreeBuilder) -> None:
    last = tree.get_last_block()
    if attributes == ":toc":
        if last and _is_contents_placeholder(last):
            tree.open_blocks[-1].children.pop()
        tree.add_blocks(Element("contents", tree.location))
    elif last:
        tree.apply_attributes(last, attributes)
    elif not attributes.startswith(":"):
        message, hint = f"{{{attributes}}} has no block above it.", "Put it on the line after the block."
        tree.diagnostics.add_warning(message, tree.location, hint, code="invalid-directive")


def _is_contents_placeholder(block: Element) -> bool:
    """In kramdown, the contents replace a list of one item."""
    if block.kind != "list" or len(block.children) != 1:
        return False
    texts = [get_plain_text(paragraph.spans).strip().lower() for paragraph in block.children[0].children]
    return texts in (["toc"], ["contents"], ["table of contents"])
