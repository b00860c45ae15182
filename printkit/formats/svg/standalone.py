"""Rewrites an SVG as a self-contained document, so that resvg has no reference to follow."""

import base64
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import tostring

from printkit.core.diagnostics import InputError, SourceLocation
from printkit.formats.data_urls import decode_data_url
from printkit.formats.raster_files import MAX_PIXELS, open_raster_file
from printkit.formats.svg.document import load_document
from printkit.formats.svg.elements import SVG_NAMESPACE, SvgElement, validate_expanded_size
from printkit.formats.svg.labels import prepare_labels
from printkit.formats.svg.model import MAX_BYTES, POINTS_PER_PIXEL, SvgError
from printkit.formats.svg.rasterizer import StandaloneSvg
from printkit.formats.svg.values import compute_natural_size, parse_paint
from printkit.runtime.files import open_project_directory, read_bytes

MAX_LINKED_BYTES = 5 * MAX_BYTES
_MAX_NESTED_FILES = 3
_REMOTE_URL = re.compile(r"(?:https?:)?//", re.IGNORECASE)
_EXTERNAL_URL = re.compile(r"""url\(\s*["']?\s*([^#"'\s)][^"')]*)["']?\s*\)?""")
_LOCAL_URL_START = re.compile(r"""url\(\s*["']?\s*#""")
_URL_PROPERTIES = ("fill", "stroke", "clip-path", "mask", "filter", "marker-start", "marker-mid", "marker-end")
_COLOR_PROPERTIES = ("fill", "stroke", "color", "stop-color", "flood-color")
_STYLE_ONLY_PROPERTIES = ("mix-blend-mode", "isolation", "font-kerning")  # ignored as attributes


def create_standalone_svg(content: bytes, path: Path) -> StandaloneSvg:
    """Return `content`, from the file `path`, with its styles applied and its linked files embedded."""
    bundler = _Bundler()
    root = bundler.bundle_document(content, path, 0)
    width, height = (length * POINTS_PER_PIXEL for length in compute_natural_size(root))
    return StandaloneSvg(path, width, height, _serialize_document(root), tuple(sorted(bundler.font_paths)))


def _serialize_document(root: SvgElement) -> str:
    root.set("xmlns", SVG_NAMESPACE)
    return tostring(root, encoding="unicode")


class _Bundler:
    def __init__(self) -> None:
        self.font_paths: set[Path] = set()
        self._byte_count = self._pixel_count = self._import_count = 0

    def bundle_document(self, content: bytes, path: Path, depth: int) -> SvgElement:
        """Return the root of `content`, whose links are relative to `path`, at `depth` levels of linked SVG files."""
        if depth > _MAX_NESTED_FILES:
            raise SvgError(1, f"it nests SVG files over {_MAX_NESTED_FILES} deep", "limit-exceeded")

        def read_style_sheet(target: str) -> bytes:
            # A remote style sheet usually declares web fonts, and a browser does not fetch it for an image either.
            return b"" if _REMOTE_URL.match(target) else self._read_link(target, path, 1)[0]

        root = load_document(content, read_style_sheet, needs_size=depth == 0)
        self.font_paths |= prepare_labels(root)
        imports: dict[str, SvgElement] = {}
        for element in root.list_subtree():
            self._import_references(element, path, depth, imports)
            self._embed_link(element, path, depth)
            _normalize_properties(element)
        if imports:
            root.add_child("defs", {}).extend(imports.values())
            validate_expanded_size(root)
        if background := root.get("background-color") or root.get("background"):
            root.set("background-color", background)
        return root

    def _read_link(self, target: str, path: Path, line: int) -> tuple[bytes, Path]:
        """Return the content of a data: URL or of a project file, and the path to which its own links are relative."""
        try:
            if data := decode_data_url(target):
                content = data.content
            else:
                path = open_project_directory(path.parent).resolve_path(unquote(target), SourceLocation(str(path)))
                content = read_bytes(path, limit=MAX_LINKED_BYTES)
        except ValueError as error:
            raise SvgError(line, "a data: URL is not valid Base64") from error
        except InputError as error:
            prefix = f"In “{path.name}” (line {line}): "
            raise InputError(*(item._replace(message=prefix + item.message) for item in error.diagnostics)) from error
        self._byte_count += max(len(content), MAX_LINKED_BYTES // 5000)  # each link has a cost, however small its file
        if self._byte_count > MAX_LINKED_BYTES:
            cause = f"its images and style sheets exceed {MAX_LINKED_BYTES // 10**6} MB or 5,000 files"
            raise SvgError(line, cause, "limit-exceeded")
        return content, path

    def _import_references(self, element: SvgElement, path: Path, depth: int, imports: dict[str, SvgElement]) -> None:
        """Point the references from `element` into other SVG files at copies, which are added to `imports` by name."""

        def import_target(target: str) -> str:
            name, _, fragment = target.partition("#")
            if unquote(name) == path.name:
                return f"#{fragment}"
            if name not in imports:
                imports[name] = self.bundle_document(*self._read_link(name, path, element.line), depth + 1)
                self._import_count += 1
                _prefix_identifiers(imports[name], f"printkit-file-{self._import_count}-")
            identifier = imports[name].attrib["data-prefix"] + fragment if fragment else imports[name].attrib["id"]
            if not any(other.get("id") == identifier for other in imports[name].iter()):
                raise SvgError(element.line, f"“{name[:60]}” has no element with the id “{fragment[:60]}”")
            return f"#{identifier}"

        target = element.get("href", "").strip()
        has_external_href = target[:1] not in ("", "#") and element.tag not in ("a", "image", "feImage")
        names = [name for name in _URL_PROPERTIES if _EXTERNAL_URL.search(element.get(name, ""))]
        if not (has_external_href or names) or element.is_hidden:
            return
        if has_external_href:
            element.set("href", import_target(target))
        for name in names:
            element.set(name, _EXTERNAL_URL.sub(lambda match: f"url({import_target(match[1])})", element.attrib[name]))

    def _embed_link(self, element: SvgElement, path: Path, depth: int) -> None:
        target = element.attrib.pop("href", "").strip()
        if not target or element.tag == "a" or (element.tag == "image" and element.is_hidden):
            return
        if target.startswith("#"):
            # resvg may treat an image's href as a file name, so it must not contain a path.
            if element.tag not in ("image", "feImage") or re.fullmatch(r"#[\w-]+", target):
                element.set("href", target)
        elif element.tag in ("image", "feImage"):
            element.set(
                "href", self._create_data_url(*self._read_link(target, path, element.line), element.line, depth)
            )

    def _create_data_url(self, content: bytes, path: Path, line: int, depth: int) -> str:
        if content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
            content, media_type = (
                _serialize_document(self.bundle_document(content, path, depth + 1)).encode(),
                "svg+xml",
            )
        else:
            with open_raster_file(path, content) as raster:
                self._pixel_count += raster.width * raster.height
                if self._pixel_count > MAX_PIXELS:
                    raise SvgError(line, f"its images exceed {MAX_PIXELS // 10**6} megapixels", "limit-exceeded")
                raster.load()  # resvg omits an image that it cannot decode
                media_type = "jpeg" if raster.format == "MPO" else str(raster.format).lower()
        return f"data:image/{media_type};base64,{base64.b64encode(content).decode()}"


def _prefix_identifiers(root: SvgElement, prefix: str) -> None:
    """Start every id under `root`, and every reference to one, with `prefix`, which `root` records."""
    root.attrib |= {"id": root.get("id", ""), "data-prefix": prefix}
    for element in root.iter():
        attributes = element.attrib
        if "id" in attributes:
            attributes["id"] = prefix + attributes["id"]
        if attributes.get("href", "").startswith("#"):
            attributes["href"] = f"#{prefix}{attributes['href'][1:]}"
        for name in attributes.keys() & _URL_PROPERTIES:
            attributes[name] = _LOCAL_URL_START.sub(rf"\g<0>{prefix}", attributes[name])


def _normalize_properties(element: SvgElement) -> None:
    """Write the properties of `element` in the syntax that resvg reads."""
    attributes = element.attrib
    for name in attributes.keys() & _COLOR_PROPERTIES:
        with suppress(ValueError):
            color, alpha = parse_paint(attributes[name])
            if color == "current":
                attributes[name] = "currentColor"  # resvg reads only this spelling
            elif isinstance(color, list):
                attributes[name] = "#" + bytes(round(255 * channel) for channel in (*color, alpha)).hex()
    if attributes.get("color") in ("currentColor", "inherit"):
        del attributes["color"]
    for name in [name for name in attributes if name.startswith("-")]:  # custom properties are not XML names
        del attributes[name]
    if declarations := [f"{name}:{attributes.pop(name)}" for name in _STYLE_ONLY_PROPERTIES if name in attributes]:
        attributes["style"] = ";".join(filter(re.compile(r"[\w:-]+").fullmatch, declarations))
