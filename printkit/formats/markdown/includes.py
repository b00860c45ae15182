"""Replaces `::: include` directives and embedded notes with the blocks of the files that they name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from printkit.core.content import Element, walk_elements
from printkit.core.diagnostics import DiagnosticCollector, InputError, create_input_error
from printkit.formats.markdown.project_files import MANUSCRIPT_SUFFIXES, ProjectFiles
from printkit.formats.markdown.references import get_heading_text, normalize_fragment

MAX_INCLUDE_DEPTH = 20
MAX_INCLUDED_ELEMENTS = 200_000
MAX_HEADING_LEVEL = 6

type IncludeChain = tuple[tuple[Path, str], ...]  # each file and fragment that is being expanded


def get_top_level(blocks: Sequence[Element]) -> int:
    """Return the level of the highest heading in `blocks`, or one more than the lowest level if there is none."""
    return min((get_heading_level(block) for block in blocks), default=MAX_HEADING_LEVEL + 1)


def get_heading_level(block: Element) -> int:
    """Return the level of `block` if it is a heading or replaces one, or else one more than the lowest level."""
    return int(block.options.get("level", MAX_HEADING_LEVEL + 1))


def shift_headings(blocks: Sequence[Element], offset: int) -> None:
    """Add `offset` to the level of every heading in `blocks`."""
    for element in walk_elements(blocks) if offset else ():
        if "level" in element.options:
            element.options["level"] = max(1, min(MAX_HEADING_LEVEL, element.options["level"] + offset))


class IncludeExpander:
    """Expands includes with the blocks that `get_blocks` returns for a path in `files`."""

    def __init__(
        self, files: ProjectFiles | None, get_blocks: Callable[[Path], list[Element]], diagnostics: DiagnosticCollector
    ) -> None:
        self.whole_files: dict[Path, Path] = {}  # each file that is included in full, and the file that includes it
        self.copies: set[Element] = set()
        self._files = files
        self._get_blocks = get_blocks
        self._diagnostics = diagnostics
        self._cost = 0

    def expand_blocks(self, blocks: Sequence[Element], chain: IncludeChain, level: int = 0) -> list[Element]:
        """Return `blocks`, from the last file of `chain` and under a heading of `level`, with includes expanded."""
        result = []
        for block in blocks:
            if block.kind == "include":
                result += self._expand_include(block, chain, level)
                continue
            if block.children and block.kind != "table":
                block.children = self.expand_blocks(block.children, chain, level)
            level = block.options["level"] if block.kind == "heading" else level
            result.append(block)
        return result

    def _expand_include(self, include: Element, chain: IncludeChain, level: int) -> list[Element]:
        name, _, fragment = include.options["target"].partition("#")
        try:
            path = self._resolve_path(name.strip(), include) if name.strip() or not fragment else chain[-1][0]
            source_blocks = self._get_blocks(path)
            selected = _select_blocks(source_blocks, fragment, include) if fragment else source_blocks
        except InputError as error:
            is_fatal = "is_embed" not in include.options  # Obsidian itself shows a note that has a broken embed
            self._diagnostics.extend(
                diagnostic
                if is_fatal or diagnostic.location != include.location
                else diagnostic._replace(severity="warning")
                for diagnostic in error.diagnostics
            )
            return []
        self._validate_chain(include, chain, (path, fragment))
        if not fragment:
            self.whole_files.setdefault(path, chain[-1][0])
        blocks = self.expand_blocks([self._copy_element(block) for block in selected], (*chain, (path, fragment)))
        if "is_embed" in include.options and (top_level := get_top_level(blocks)) <= level:
            shift_headings(blocks, level + 1 - top_level)
        return blocks

    def _resolve_path(self, name: str, include: Element) -> Path:
        if not self._files or not name:
            hint = "Write it like “::: include chapters/combat.md”."
            raise create_input_error("There is no file to include.", include.location, hint, code="missing-file")
        if PurePosixPath(name).suffix.lower() not in MANUSCRIPT_SUFFIXES:
            name += ".md"
        return self._files.resolve_name(name, include.location, search_project="is_embed" in include.options)

    def _validate_chain(self, include: Element, chain: IncludeChain, link: tuple[Path, str]) -> None:
        identities = [(path.resolve(), fragment) for path, fragment in (*chain, link)]
        if identities[-1] in identities[:-1]:
            names = " → ".join(path.name for path, _ in (*chain[identities.index(identities[-1]) :], link))
            message = f"These files include each other in a cycle: {names}."
            raise create_input_error(message, include.location, "Replace one with a link.", code="circular-reference")
        self._cost += 1
        if len(chain) > MAX_INCLUDE_DEPTH or self._cost > MAX_INCLUDED_ELEMENTS:
            message = (
                f"Includes are nested over {MAX_INCLUDE_DEPTH} deep, or add over {MAX_INCLUDED_ELEMENTS:,} blocks."
            )
            raise create_input_error(message, include.location, "Include less.", code="limit-exceeded")

    def _copy_element(self, element: Element) -> Element:
        self._cost += 1
        children = [self._copy_element(child) for child in element.children]
        copy = replace(element, children=children, options=dict(element.options))
        self.copies.add(copy)
        return copy


def _select_blocks(blocks: Sequence[Element], fragment: str, include: Element) -> Sequence[Element]:
    """Return the section under the heading `fragment`, or the block that has it as an id."""
    key = normalize_fragment(fragment.rpartition("#")[-1])
    for index, block in enumerate(blocks):
        is_section = block.kind in ("heading", "stat-block")
        if is_section and (normalize_fragment(get_heading_text(block)) == key or _has_anchor(block, key)):
            if block.kind == "stat-block":
                return [block]
            level = block.options["level"]
            ends = (at for at in range(index + 1, len(blocks)) if get_heading_level(blocks[at]) <= level)
            return blocks[index : next(ends, len(blocks))]
    if element := next((element for element in walk_elements(blocks) if _has_anchor(element, key)), None):
        return [element]
    message = f"“{include.options['target']}” names no heading or block, so nothing is included."
    raise create_input_error(message, include.location, "Check its spelling.", code="dead-link")


def _has_anchor(element: Element, key: str) -> bool:
    return any(normalize_fragment(name) == key for name, _ in element.options.get("anchors", ()))
