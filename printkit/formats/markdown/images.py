"""Resolves the file of each image, and parses its attributes. Nothing is ever fetched."""

import re
from pathlib import Path, PurePosixPath

from printkit.core.content import Element
from printkit.core.diagnostics import InputError, create_input_error
from printkit.formats.markdown.project_files import ProjectFiles
from printkit.formats.markdown.source import WIKILINK_SCHEME
from printkit.formats.markdown.tree import TreeBuilder
from printkit.formats.suffixes import IMAGE_SUFFIXES
lazy from printkit.formats.data_urls import decode_data_url
lazy from printkit.formats.embedded_images import store_embedded_image

_ATTRIBUTE = r"""(?:([.#])([\w-]+)|([\w-]+) *[=:] *["'“]?((?<=["'“])[^{}"'”]+|[^\s,;{}"']+)["'”]?)"""
_ATTRIBUTE_LIST = rf"\{{(?!(?i:page|where|index) *:):? *(?>{_ATTRIBUTE}[ ,;]*)+\}}"
_WIDTH = re.compile(r"(?P<number>\d+(?:\.\d+)?|\.\d+) *(?P<unit>%|mm|cm|in|pt|px)?")
_OBSIDIAN_SIZE = re.compile(r"(?:^|\|) *(?P<width>\d{1,5})(?:x\d{1,5})? *$")
_LAYOUT_ATTRIBUTES = ("height", "bleed", "focus", "wrap", "opacity", "fit")  # template expansion validates these
_UNPRINTABLE_SUFFIXES = (
    *(".pdf", ".canvas", ".base", ".excalidraw", ".avif", ".bmp", ".mp3", ".wav", ".m4a", ".ogg", ".flac"),
    *(".mp4", ".webm", ".mov", ".mkv"),
)


class ImageResolver:
    """Adds images to `tree`, from `files`. With `search_project`, an image may be in any directory of the project."""

    def __init__(self, tree: TreeBuilder, files: ProjectFiles | None, *, search_project: bool = False) -> None:
        self._tree = tree
        self._files = files
        self._search_project = search_project
        self._results: dict[str, Path | InputError] = {}

    def add_image(self, destination: str, alt_text: str, title: str, attributes: dict[str, str]) -> None:
        """Add the image or embedded note at `destination`, or else a warning and its `alt_text` and `title`."""
        tree = self._tree
        is_wikilink, name = destination.startswith(WIKILINK_SCHEME), tree.source.unmask_text(destination).strip()
        alt_text = " ".join(tree.source.unmask_text(alt_text).split())
        if (size := _OBSIDIAN_SIZE.search(alt_text)) and (self._search_project or "|" in size[0]):
            alt_text, attributes = alt_text[: size.start()], {"width": size["width"]} | attributes
        suffix = PurePosixPath(name.partition("#")[0]).suffix.lower()
        if is_wikilink and suffix in _UNPRINTABLE_SUFFIXES:
            message = f"The embedded file “{name}” cannot be printed, so it is left out."
            tree.diagnostics.add_warning(message, tree.location, "Embed a PNG or JPEG.", code="unsupported-markup")
        elif is_wikilink and suffix not in IMAGE_SUFFIXES:
            tree.add_embedded(Element("include", tree.location, options={"target": name, "is_embed": True}))
        elif path := self._find_path(name, is_wikilink, has_alt_text=bool(alt_text or title)):
            options = {"path": path, "alt": alt_text, "caption": tree.parse_plain_text(title)}
            image = Element("image", tree.location, options=options)
            for key, value in attributes.items():
                self._set_attribute(image, key, value)
            tree.add_embedded(image)
        else:
            tree.inline.pending_text.append(" ".join(dict.fromkeys(filter(None, (alt_text, title)))))

    def _set_attribute(self, image: Element, key: str, value: str) -> None:
        if key in (".", "#"):
            self._tree.apply_attributes(image, key + value)
        elif key == "width" and (width := _WIDTH.fullmatch(value.lower())) and float(width["number"]):
            image.options["width"] = width["number"] + (width["unit"] or "px")
        elif key in ("float", "align") and value.lower() in ("left", "right"):
            image.options["float"] = value.lower()
        elif key in _LAYOUT_ATTRIBUTES:
            image.options[key] = value
        else:
            hint = (
                f"An image takes width (such as 40% or 30mm), float (left or right), {', '.join(_LAYOUT_ATTRIBUTES)}."
            )
            self._tree.diagnostics.add_warning(f"“{key}={value}” is ignored.", image.location, hint, code="unknown-key")

    def _find_path(self, name: str, is_wikilink: bool, *, has_alt_text: bool) -> Path | None:
        if name not in self._results:
            try:
                self._results[name] = self._resolve_path(name, is_wikilink)
            except InputError as error:
                self._results[name] = error
        if isinstance(result := self._results[name], Path):
            return result
        cause = result.diagnostics[0]
        outcome = "The image's description is printed instead." if has_alt_text else "The image is left out."
        self._tree.diagnostics.add_warning(
            f"{cause.message} {outcome}", self._tree.location, cause.hint, code=cause.code
        )
        return None

    def _resolve_path(self, name: str, is_wikilink: bool) -> Path:
        location = self._tree.location
        try:
            data = decode_data_url(name)
        except ValueError:
            raise create_input_error("The image's data is damaged.", location, code="invalid-image") from None
        if data:
            return store_embedded_image(data.content, data.media_type, location)
        if not self._files or not name:
            raise create_input_error(f"There is no file “{name[:100]}”.", location, code="missing-file")
        return self._files.resolve_name(name, location, search_project=is_wikilink or self._search_project)


def split_image_attributes(text: str) -> tuple[dict[str, str], str]:
    """Return the `{width=40% float=right}` at the start of `text`, which follows an image, and the remaining text."""
    braces = re.match(_ATTRIBUTE_LIST, text)
    if not braces:
        return {}, text
    attributes = {sigil or key.lower(): name or value for sigil, name, key, value in re.findall(_ATTRIBUTE, braces[0])}
    return attributes, text[braces.end() :]
