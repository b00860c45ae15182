"""The options that several API functions share, and their parsers."""

from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Annotated, Any, TypedDict

from printkit.api.parameters import Option, StrPath, to_optional_path
from printkit.core.diagnostics import create_usage_error, mark_option
from printkit.core.units import PAPER_SIZES
from printkit.runtime.session import BuildSession
lazy from printkit.config.editions import EDITIONS
lazy from printkit.config.shops import read_shop_settings
lazy from printkit.imposition.options import FOLD_SUMMARIES
lazy from printkit.pipeline.options import TILE, BuildOptions, parse_build_options
lazy from printkit.pipeline.saving import Destination
lazy from printkit.runtime.files import BUNDLED_DIRECTORY

DEFAULT_PAGE_DPI = 150


def _list_themes() -> list[str]:
    return sorted(
        path.stem for path in (BUNDLED_DIRECTORY / "layouts" / "themes").glob("*.yaml") if path.stem != "base"
    )


def _list_shops() -> list[str]:
    return list(read_shop_settings())


PaperOption = Annotated[
    str | None,
    Option(
        "--paper",
        "Paper",
        "The sheets in the printer: a4, letter, a3… or a size such as 9x12in.",
        choices=tuple(PAPER_SIZES),
        is_open=True,
    ),
]
FlipOption = Annotated[
    str | None,
    Option(
        "--flip", "Flip edge", "The edge on which the printer turns a sheet over: long or short.", ("long", "short")
    ),
]
EditionOption = Annotated[
    str | None,
    Option("--edition", "Edition", "home (the default), ink-saver, screen, large-print or press.", lambda: EDITIONS),
]
PackOption = Annotated[StrPath | None, Option("--pack", "Game", "A game's directory. Default: the bundled game.")]
PasswordOption = Annotated[str | None, Option("--password", "Password", "Opens an encrypted PDF.", is_advanced=True)]
DpiOption = Annotated[
    int | None,
    Option(
        "--dpi",
        "Image resolution",
        "The images' resolution. Default: 150 for pages, 300 for cards.",
        minimum=10,
        maximum=2400,
        is_advanced=True,
    ),
]
NumberedOption = Annotated[
    int | None,
    Option(
        "--numbered",
        "Numbered copies",
        "A run of copies, each with its number.",
        minimum=0,
        metavar="COPIES",
        is_advanced=True,
    ),
]
SpineOption = Annotated[
    str | None,
    Option("--spine", "Spine width", "The width of the press edition's spine, such as 4mm.", is_advanced=True),
]


class SessionOptions(TypedDict, total=False):
    """The `session` whose caches a call uses. By default, each call has a new one."""

    session: BuildSession | None


class OutputOptions(SessionOptions, total=False):
    """Where files are written: to `output`, or else under their own names in `output_directory`, or else nowhere."""

    output: Annotated[
        StrPath | None, Option("--output -o", "File name", "The file to write. Default: a name in output/.")
    ]
    output_directory: StrPath | None


class InputOptions(SessionOptions, total=False):
    """How users' files are read."""

    encoding: Annotated[
        str | None,
        Option(
            "--encoding", "Text encoding", "The encoding of files that are not UTF-8, such as cp1250.", is_advanced=True
        ),
    ]
    include_hidden: Annotated[
        bool | None,
        Option(
            "--include-hidden",
            "Include hidden cells",
            "Read a spreadsheet's hidden rows and columns.",
            is_advanced=True,
        ),
    ]
    root: Annotated[
        StrPath | None,
        Option("--root", "Project directory", "Allow images and fonts from anywhere under this directory."),
    ]


class StyleOptions(TypedDict, total=False):
    """The paper, edition and appearance of anything that is typeset."""

    paper: PaperOption
    edition: EditionOption
    shop: Annotated[
        str | None,
        Option("--shop", "Print shop", "The press edition for a print shop: lulu, mixam, drivethrurpg…", _list_shops),
    ]
    theme: Annotated[
        str | None,
        Option("--theme", "Theme", "A theme in place of the source's own, such as modern.", _list_themes, is_open=True),
    ]
    font: Annotated[str | None, Option("--font", "Font", "The text's font: a name or a font file.", is_advanced=True)]
    direction: Annotated[
        str | None,
        Option(
            "--direction",
            "Direction",
            "ltr (left to right) or rtl. Default: that of the language, or of most letters.",
            ("ltr", "rtl"),
            is_advanced=True,
        ),
    ]
    fallback: Annotated[
        Sequence[str] | None,
        Option(
            "--fallback", "Fallback fonts", "A font for characters that the others lack. Repeatable.", is_advanced=True
        ),
    ]
    profile: Annotated[
        StrPath | None,
        Option("--profile", "Colour profile", "The shop's ICC profile, for CMYK. Default: SWOP.", is_advanced=True),
    ]
    image_quality: Annotated[
        int | None,
        Option(
            "--image-quality",
            "Image quality",
            "The JPEG quality of photographs and paintings; 100 is lossless. Default: to suit the edition.",
            minimum=1,
            maximum=100,
            is_advanced=True,
        ),
    ]


class PageImageOptions(TypedDict, total=False):
    """Whether each page is also rendered as an image."""

    png: Annotated[bool | None, Option("--png", "Page images", "Also write an image of each page.", is_advanced=True)]
    dpi: DpiOption


class BindingOptions(TypedDict, total=False):
    """How a document's pages are imposed. With `reading_order`, they are laid out for `fold` but not imposed."""

    fold: Annotated[
        str | None,
        Option(
            "--fold",
            "Fold",
            "Arrange the pages for folding: saddle, signatures, zine…",
            lambda: [*FOLD_SUMMARIES, TILE],
        ),
    ]
    flip: FlipOption
    numbered: NumberedOption
    spine: SpineOption
    reading_order: bool | None


def parse_options(options: Mapping[str, Any], **overrides: Any) -> BuildOptions:
    """Parse those of an API call's `options` that affect layout and rendering, with `overrides` in their place."""
    names = signature(parse_build_options).parameters
    return parse_build_options(**{name: value for name, value in {**options, **overrides}.items() if name in names})


def parse_destination(options: Mapping[str, Any]) -> Destination:
    """Parse the `output` and `output_directory` of an API call's `options`."""
    return Destination(to_optional_path(options.get("output")), to_optional_path(options.get("output_directory")))


def parse_png_dpi(options: PageImageOptions) -> int:
    """Return the resolution of the page images that `options` ask for, or 0 for none."""
    if options.get("png"):
        return options.get("dpi") or DEFAULT_PAGE_DPI
    if options.get("dpi"):
        raise create_usage_error(f"{mark_option('dpi')} has no effect without {mark_option('png')}.")
    return 0
