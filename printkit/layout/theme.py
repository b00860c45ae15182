"""Resolves the font, colour and style names of layout definitions for one edition."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from printkit.config.editions import Edition
from printkit.config.manifest_entries import validate_keys
from printkit.core.converters import LiteralSize
from printkit.core.diagnostics import DiagnosticCollector, create_input_error, format_suggestion, locate_option
from printkit.core.located import LocatedString, get_location
from printkit.display.paints import Color, Gradient
from printkit.formats.font_files import FONT_SUFFIXES, list_installed_fonts
from printkit.layout.paints import parse_color, parse_gradient
from printkit.runtime.dependencies import track_dependencies
from printkit.runtime.file_state import FileDependencies
from printkit.runtime.files import SandboxedDirectory
from printkit.templates.common_options import TEXT_OPTIONS
from printkit.templates.definitions import LayoutDefinitions
from printkit.text.families import FACE_NAMES, load_family, load_installed_family
from printkit.text.style import DEFAULT_TEXT_STYLE, MIN_FONT_SIZE, FontFamily, StyleOverrides, TextStyle

_MIN_LITERAL_FONT_SIZE = 3.0
_MIN_LARGE_PRINT_LEADING = 1.3
_TEXT_FONT_NAMES = ("text", "form")


class TextSettings(NamedTuple):
    """A document's direction, and the API's `font` and `fallback` options."""

    is_right_to_left: bool = False
    font: str | None = None
    fallback_fonts: tuple[str, ...] = ()


_DEFAULT_TEXT_SETTINGS = TextSettings()


class Theme:
    """The styles, colours and fonts of `definitions`, resolved for `edition`, `language` and `text_settings`."""

    def __init__(
        self,
        definitions: LayoutDefinitions,
        edition: Edition,
        language: str,
        text_settings: TextSettings = _DEFAULT_TEXT_SETTINGS,
    ) -> None:
        self.text_settings = text_settings
        self.definitions = definitions
        self.edition = edition
        marks = "|".join(map(re.escape, definitions.marks))
        self.mark_pattern = re.compile(f"({marks})") if definitions.marks else None
        self.font_files = FileDependencies()  # every path that a font lookup has tried
        self._families: dict[str, FontFamily] = {}
        self._paints: dict[str, Color | Gradient] = {}
        self._merged_styles: dict[tuple[str, ...], dict[str, Any]] = {}
        self._split_names: dict[str, tuple[tuple[str, ...], str]] = {}
        self._derived_styles: dict[object, TextStyle] = {}
        fallback = [self._load_option_family(name, "fallback") for name in text_settings.fallback_fonts]
        fallback += map(self.load_family, definitions.fallback)
        self._text_family = self._load_option_family(text_settings.font, "font") if text_settings.font else None
        overrides = (
            ("fallback", tuple(fallback)),
            ("language", language),
            ("is_right_to_left", text_settings.is_right_to_left),
            ("reflow", edition.reflow),
            ("smallest", edition.min_font_size),
        )
        self.root_style = self.apply_styles(DEFAULT_TEXT_STYLE.derive(overrides), ("body",))

    def get_cache_key(self) -> tuple[object, ...]:
        """Return all the inputs of the theme, except the contents of its font files."""
        source = self.definitions
        tables = source.styles, source.colours, source.fonts, source.icons, source.marks, source.words
        return *tables, source.fallback, source.pack.directory.root.absolute(), self.edition, self.text_settings

    def get_disk_cache_key(self) -> tuple[object, ...]:
        """Return the cache key with what another process could resolve differently, such as an installed font."""
        return *self.get_cache_key(), self.root_style.language, self._text_family, self.root_style.fallback

    @property
    def paper_tint(self) -> Color | None:
        """The colour behind every page, if the edition has one."""
        return self.resolve_colour("paper") if self.edition.tinted_background else None

    def merge_styles(self, names: tuple[str, ...]) -> dict[str, Any]:
        """Return the merged options of the styles `names`. Unknown names are ignored."""
        if names not in self._merged_styles:
            styles = self.definitions.styles
            self._merged_styles[names] = {key: value for name in names for key, value in styles.get(name, {}).items()}
        return self._merged_styles[names]

    def split_style_names(self, text: str) -> tuple[tuple[str, ...], str]:
        """Return the style names in `text`, and the first of them that is not defined, or an empty string."""
        if text not in self._split_names:
            names = tuple(text.lower().split())
            self._split_names[text] = names, next((name for name in names if name not in self.definitions.styles), "")
        return self._split_names[text]

    def resolve_styles(
        self, names: tuple[str, ...], own_options: dict[str, Any], parent_style: TextStyle
    ) -> tuple[dict[str, Any], TextStyle]:
        """Return the options of the styles `names` under `own_options`, and the style that they give `parent_style`."""
        options = self.merge_styles(names) | own_options
        key: tuple[object, ...] = parent_style, names
        for name, value in own_options.items():
            if name in TEXT_OPTIONS:
                key += name, value, type(value)  # a LiteralSize equals a Length
        if (style := self._derived_styles.get(key)) is None:
            style = self._derived_styles[key] = parent_style.derive(self.resolve_text_options(options))
        return options, style

    def apply_styles(self, style: TextStyle, names: tuple[str, ...]) -> TextStyle:
        """Return `style` with the text options of the styles `names` applied in order."""
        for name in names:
            _, style = self.resolve_styles((name,), {}, style)
        return style

    def resolve_text_options(self, options: dict[str, Any]) -> StyleOverrides:
        """Return the overrides that the text options among `options` make in this edition."""
        overrides = {key: value for key, value in options.items() if key in TEXT_OPTIONS}
        if "font" in overrides:
            overrides["font"] = self._select_family(overrides["font"])
        if "colour" in overrides:
            overrides["colour"] = self.resolve_colour(overrides["colour"]) or (0, 0, 0)
        if isinstance(size := overrides.get("size"), LiteralSize) and self.edition.min_font_size <= MIN_FONT_SIZE:
            overrides["smallest"] = min(MIN_FONT_SIZE, max(size.points, _MIN_LITERAL_FONT_SIZE))
        if overrides and self.edition.ragged_right:
            _adapt_to_large_print(overrides)
        return tuple(overrides.items())

    def resolve_colour(self, name: str | None) -> Color | None:
        """Return the colour that `name` names or spells (a gradient's average), or None for None and “none”."""
        paint = self.resolve_paint(name)
        return paint.average_color if isinstance(paint, Gradient) else paint

    def resolve_paint(self, name: str | None) -> Color | Gradient | None:
        """Return the colour or gradient that `name` names or spells, or None for None and “none”."""
        if name is None or name.lower() == "none":
            return None
        if name not in self._paints:
            value = self._look_up_color(name)
            gradient = parse_gradient(value, get_location(value, get_location(name)), self._parse_color)
            self._paints[name] = gradient or self._parse_color(name)
        return self._paints[name]

    def _look_up_color(self, name: str) -> str:
        colors = self.definitions.colours
        for _ in range(2):  # a name may be an alias of another
            name = colors.get(name.lower(), name)
        return name

    def _parse_color(self, name: str) -> Color:
        value = self._look_up_color(name)
        location = get_location(value, get_location(name))
        if color := parse_color(value, location):
            return color
        hint = f"{format_suggestion(value, self.definitions.colours)} Or write it like “#7a1f2b”, in quotes."
        raise create_input_error(f"“{value}” is not a colour.", location, hint, code="invalid-value")

    def get_phrase(self, name: str) -> str:
        """Return the phrase `name` of the `words` table."""
        return str(self.definitions.words[name])

    def _select_family(self, name: str) -> FontFamily:
        """The `font` option replaces the text font, and also an edition's font for everything."""
        names = {name.lower(), str(self.definitions.fonts.get(name.lower()))}
        if self._text_family and (self.edition.font or not names.isdisjoint(_TEXT_FONT_NAMES)):
            return self._text_family
        return self.load_family(self.edition.font or name)

    def _load_option_family(self, name: str, option: str) -> FontFamily:
        """Unlike a layout, an option may name any font file or installed family."""
        location = locate_option(option)
        if name.lower() in self.definitions.fonts:
            return self.load_family(LocatedString(name, location))
        with track_dependencies() as files:
            if name.lower().endswith(FONT_SUFFIXES):
                path = Path(name).expanduser().resolve()
                family: FontFamily | None = load_family(
                    {"regular": SandboxedDirectory(path.parent).resolve_path(path.name, location)}
                )
            else:
                family = load_installed_family(name)
        if not family:
            names = [*self.definitions.fonts, *(font.family_name for font in list_installed_fonts())]
            message = f"There is no font “{name}” that is bundled, or installed and licensed for embedding."
            hint = f"{format_suggestion(name, names)} Or name a .ttf or .otf file."
            raise create_input_error(message, location, hint, code="unknown-font")
        self.font_files.merge_dependencies(files)
        return family

    def load_family(self, name: str) -> FontFamily:
        """Return the font family that `name` names: an entry of the `fonts` table, or a font file."""
        if name not in self._families:
            fonts = self.definitions.fonts
            source = fonts.get(name.lower(), name)
            source = fonts.get(source.lower(), source) if isinstance(source, str) else source
            if isinstance(source, str) and not source.lower().endswith(FONT_SUFFIXES):
                hint = f"{format_suggestion(source, fonts)} Or name a .ttf or .otf file."
                location = get_location(source, get_location(name))
                raise create_input_error(f"There is no font “{source}”.", location, hint, code="unknown-font")
            with track_dependencies() as files:
                self._families[name] = self._load_faces({"regular": source} if isinstance(source, str) else source)
            self.font_files.merge_dependencies(files)
        return self._families[name]

    def _load_faces(self, source: Any) -> FontFamily:
        diagnostics = DiagnosticCollector()
        files = validate_keys(source, FACE_NAMES, diagnostics, get_location(source))
        if "regular" not in files:
            diagnostics.add_error("A font needs a “regular” file.", get_location(source), code="missing-key")
        diagnostics.raise_errors()
        pack = self.definitions.pack
        paths = {face: pack.find_file(str(file), "fonts", get_location(file)) for face, file in files.items()}
        return load_family(paths)


def _adapt_to_large_print(overrides: dict[str, Any]) -> None:
    overrides |= {"hyphenate": False, "tracking": 0}
    if "leading" in overrides:
        overrides["leading"] = max(overrides["leading"], _MIN_LARGE_PRINT_LEADING)
    if overrides.get("caps") in ("small", "all-small"):  # the font has no small capitals; bold keeps the emphasis
        overrides |= {"caps": "none", "bold": True}
    if "rise" in overrides:  # superscripts are full size in large print
        overrides["rise"] *= 0.6
    if overrides.get("align") == "justify":
        overrides["align"] = "left"
