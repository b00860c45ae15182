"""Builds a font family's four faces from the files that are available."""

from collections.abc import Mapping
from pathlib import Path

import uharfbuzz as hb

from printkit.core.diagnostics import UNKNOWN_LOCATION, InputError
from printkit.display.fonts import Font, load_font
from printkit.formats.font_files import (
    BOLD_WEIGHT,
    FONT_SUFFIXES,
    MIN_BOLD_WEIGHT,
    REGULAR_WEIGHT,
    FontFile,
    InstalledFont,
    find_installed_family,
    get_family_name,
    is_italic_font,
)
from printkit.runtime.dependencies import record_dependencies
from printkit.runtime.files import SandboxedDirectory, list_directory
from printkit.text.style import FontFamily, get_face_index

FACE_NAMES = ("regular", "italic", "bold", "bold-italic")
_ITALIC_SLANT_ANGLE = -12.0


def _get_family_key(font: Font) -> tuple[str, float]:
    return get_family_name(font.face), font.hb_font.get_style_value(hb.StyleTag.WIDTH)


def find_family_files(path: Path) -> dict[str, Path]:
    """Return the italic and bold files of the same family in the directory of `path`, keyed by face name."""
    regular, directory = load_font(path), SandboxedDirectory(path.parent)
    candidates: dict[str, list[tuple[float, Path]]] = {}
    for name in list_directory(path.parent):
        if not name.lower().endswith(FONT_SUFFIXES) or name[:3].lower() != path.name[:3].lower():
            continue
        try:
            font = load_font(directory.resolve_path(name, UNKNOWN_LOCATION))
        except InputError:
            continue
        is_bold, is_italic = font.weight >= MIN_BOLD_WEIGHT > regular.weight, is_italic_font(font.hb_font)
        if _get_family_key(font) == _get_family_key(regular) and (is_bold or is_italic):
            weight_difference = abs(font.weight - (BOLD_WEIGHT if is_bold else regular.weight))
            face_name = FACE_NAMES[get_face_index(is_bold=is_bold, is_italic=is_italic)]
            candidates.setdefault(face_name, []).append((weight_difference, font.path))
    return {face_name: min(files)[1] for face_name, files in candidates.items()}


def load_instance(file: FontFile, *, is_bold: bool, is_italic: bool = False, is_installed: bool = False) -> Font:
    """Load `file`; a variable font is set to `is_bold` and `is_italic` as far as its axes allow."""
    targets = {
        "wght": BOLD_WEIGHT if is_bold else REGULAR_WEIGHT,
        "ital": 1.0 if is_italic else 0.0,
        "slnt": _ITALIC_SLANT_ANGLE if is_italic else 0.0,
    }
    axes = tuple(
        (axis.tag, min(max(targets[axis.tag], axis.min_value), axis.max_value))
        for axis in load_font(file.path, (), file.face_index, is_installed).face.axis_infos
        if axis.tag in targets
    )
    return load_font(file.path, axes, file.face_index, is_installed)


def load_family(paths: Mapping[str, Path]) -> FontFamily:
    """Load the files `paths`, keyed by face name. A lone regular file is completed from its directory."""
    paths = paths if len(paths) > 1 else find_family_files(paths["regular"]) | dict(paths)
    return _load_faces({face_name: FontFile(path) for face_name, path in paths.items()})


def load_installed_family(name: str) -> FontFamily | None:
    """Load the installed family `name`, or return None if there is none that may be embedded."""
    files: dict[str, FontFile] = {}
    for font in sorted(find_installed_family(name), key=_rank_face):
        files.setdefault(
            FACE_NAMES[get_face_index(is_bold=font.weight >= MIN_BOLD_WEIGHT, is_italic=font.is_italic)], font.file
        )
    record_dependencies(file.path for file in files.values())
    return _load_faces({"regular": next(iter(files.values()))} | files) if files else None


def _rank_face(font: InstalledFont) -> tuple[bool, float]:
    return font.is_condensed, min(abs(font.weight - REGULAR_WEIGHT), abs(font.weight - BOLD_WEIGHT))


def _load_faces(files: Mapping[str, FontFile]) -> FontFamily:
    """A missing face uses the closest file."""
    regular_file = files["regular"]
    italic_file, bold_file = files.get("italic", regular_file), files.get("bold", regular_file)
    bold_italic_file = files.get("bold-italic") or files.get("italic") or bold_file
    faces = (
        load_instance(regular_file, is_bold=False),
        load_instance(italic_file, is_bold=False, is_italic=True),
        load_instance(bold_file, is_bold=True),
        load_instance(bold_italic_file, is_bold=True, is_italic=True),
    )
    keys = [(face.path, face.face_index, face.axes) for face in faces]
    return FontFamily(
        *faces,
        synthetic_italic_indexes=tuple(
            index for index in (1, 3) if keys[index] == keys[index - 1] and not is_italic_font(faces[index].hb_font)
        ),
        synthetic_bold_indexes=tuple(
            index for index in (2, 3) if keys[index] == keys[index - 2] and faces[index].weight < MIN_BOLD_WEIGHT
        ),
    )
