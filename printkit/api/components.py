"""`build_box` and `build_standees`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Unpack

from printkit.api.options import InputOptions, OutputOptions, StyleOptions, parse_destination, parse_options
from printkit.api.parameters import Option, StrPath, api_function, to_path_list
from printkit.core.diagnostics import (
    UNKNOWN_LOCATION,
    DiagnosticCollector,
    create_usage_error,
    locate_option,
    mark_option,
)
from printkit.core.located import LocatedString
from printkit.pipeline.results import BuildResult
lazy from printkit.cards.image_lookup import CardImageResolver
lazy from printkit.cards.table import read_card_table
lazy from printkit.components import is_home_edition
lazy from printkit.components.box_options import BOX_TYPES, parse_box_definition
lazy from printkit.components.boxes import compute_lid_size, create_box_files
lazy from printkit.components.nets import BoxDimensions
lazy from printkit.components.standee_sources import (
    SIZE_CLASSES,
    Standee,
    StandeeDefaults,
    list_image_standees,
    list_table_standees,
    parse_standee_size,
)
lazy from printkit.components.standees import create_standee_file
lazy from printkit.config.pack import Pack, open_pack
lazy from printkit.core.located import create_image_reference
lazy from printkit.pipeline.context import PackContext
lazy from printkit.pipeline.image_pages import is_image_path, list_image_files
lazy from printkit.pipeline.options import BuildOptions
lazy from printkit.pipeline.saving import save_result
lazy from printkit.runtime.files import open_project_directory

# The manifest key of each option of `build_box` that has one.
_BOX_KEYS = frozendict(
    box_type="type",
    cards="cards",
    size="size",
    thickness="thickness",
    sleeves="sleeves",
    inner="inner",
    title="title",
    subtitle="subtitle",
    colour="colour",
    art="art",
    back_art="back-art",
)
_DesignPackOption = Annotated[
    StrPath | None, Option("--pack", "Game", "A game's directory, for its theme and layouts.", is_advanced=True)
]


class BoxOptions(OutputOptions, StyleOptions, total=False):
    """The options of `build_box`."""

    box_type: Annotated[
        str | None, Option("--type", "Type", "tuck (the default), two-piece or dividers.", lambda: BOX_TYPES)
    ]
    cards: Annotated[int | None, Option("--cards", "Number of cards", "Size it for this many cards.", metavar="N")]
    size: Annotated[
        str | None,
        Option(
            "--size",
            "Card size",
            "The cards' size: poker (the default), bridge, tarot, mini, square, or such as 70x120mm.",
            ("poker", "bridge", "tarot", "mini", "square"),
            is_open=True,
        ),
    ]
    thickness: Annotated[
        str | None, Option("--thickness", "Card thickness", "Of one card: 0.32mm (the default), or such as 300gsm.")
    ]
    sleeves: Annotated[bool | None, Option("--sleeves", "Sleeved cards", "Leave room for a sleeve on each card.")]
    inner: Annotated[
        str | None,
        Option("--inner", "Inner size", "Or the inner width, height and depth, such as 65x90x20mm.", is_advanced=True),
    ]
    title: Annotated[str | None, Option("--title", "Title", "Printed on the front, the back and the sides.")]
    subtitle: Annotated[str | None, Option("--subtitle", "Subtitle", "A line under the title.")]
    art: Annotated[StrPath | None, Option("--art", "Art", "An image for the front. With no title, it fills the panel.")]
    back_art: Annotated[StrPath | None, Option("--back-art", "Back art", "An image that fills the back.")]
    colour: Annotated[
        str | None, Option("--colour --color", "Colour", "Of the title and frame, such as #1f4e8c.", is_advanced=True)
    ]
    labels: Annotated[
        Sequence[str] | None, Option("--label", "Divider labels", "Make a divider with this label. Repeatable.")
    ]
    pack: _DesignPackOption


class StandeeOptions(OutputOptions, StyleOptions, InputOptions, total=False):
    """The options of `build_standees`."""

    size: Annotated[
        str | None,
        Option(
            "--size",
            "Size",
            "The default size: tiny, small, medium, large, huge, gargantuan, or such as 30x45mm. Default: medium.",
            lambda: SIZE_CLASSES,
            is_open=True,
        ),
    ]
    copies: Annotated[int | None, Option("--copies", "Copies", "Of each figure that gives no quantity.", minimum=1)]
    no_numbers: Annotated[bool | None, Option("--no-numbers", "No numbers", "Do not number the copies of a figure.")]
    sheet: Annotated[
        str | None, Option("--sheet", "Worksheet", "The workbook's sheet, or the data file's list.", is_advanced=True)
    ]
    pack: _DesignPackOption


@dataclass(kw_only=True)
class BoxResult(BuildResult):
    """The result of `build_box`: the box's `inner_size` in points and, if it has two pieces, its `lid_size`."""

    inner_size: BoxDimensions
    lid_size: BoxDimensions | None


@api_function
def build_box(**options: Unpack[BoxOptions]) -> BoxResult:
    """Build a tuck box, a two-piece box or dividers, for the cards or the inner dimensions in `options`."""
    if not options.keys() & {"cards", "inner", "labels"} and options.get("box_type") != "dividers":
        hint = f"For dividers, set {mark_option('labels')}."
        raise create_usage_error(f"Set {mark_option('cards', 52)} or {mark_option('inner', '65x90x20mm')}.", hint)
    build_options, destination = parse_home_options(options), parse_destination(options)
    labels = [LocatedString(label, locate_option("labels")) for label in options.get("labels") or ()]
    box = parse_box_definition(
        _locate_box_values(options), labels, UNKNOWN_LOCATION, lambda name: create_image_reference(name, Path(name))
    )
    context = _create_context(options, Path())
    files = create_box_files("dividers" if labels else "box", box, context, build_options)
    result = save_result(BuildResult(files, context.diagnostics.diagnostics), destination)
    lid_size = compute_lid_size(box.inner_size) if box.box_type == "two-piece" else None
    return BoxResult(result.files, result.diagnostics, inner_size=box.inner_size, lid_size=lid_size)


@api_function
def build_standees(
    sources: Annotated[
        StrPath | Sequence[StrPath], Option("FILES", "Figures", "A directory of images, image files, or a spreadsheet.")
    ],
    **options: Unpack[StandeeOptions],
) -> BuildResult:
    """Build fold-over paper figures from the directories, images and spreadsheets `sources`, with `options`."""
    if not (paths := to_path_list(sources)):
        raise create_usage_error("Give at least one directory, image or spreadsheet.")
    build_options, destination = parse_home_options(options), parse_destination(options)
    size = parse_standee_size(options.get("size") or "medium", locate_option("size"))
    defaults, context = StandeeDefaults(size, options.get("copies") or 1), _create_context(options, paths[0].parent)
    standees, image_paths, notes = list[Standee](), list[Path](), list[str]()
    for path in paths:
        if os.path.isdir(path) or is_image_path(path):
            image_paths += list_image_files(path) if os.path.isdir(path) else [path]
        else:
            table = read_card_table(path, options.get("sheet") or "", context.diagnostics, is_known_heading=None)
            images = CardImageResolver(open_project_directory(path.parent))
            standees += list_table_standees(table, images, defaults, context.diagnostics)
            notes += table.notes
    standees += list_image_standees(image_paths, defaults)
    stem = paths[0].absolute().stem
    name = stem if "standee" in stem.lower() else f"{stem}-standees"
    file = create_standee_file(name, standees, context, build_options, is_numbered=not options.get("no_numbers"))
    file = replace(file, notes=(*notes, *file.notes))
    return save_result(BuildResult([file], context.diagnostics.diagnostics), destination)


def parse_home_options(options: Mapping[str, Any]) -> BuildOptions:
    """Parse `options`, and reject an edition that is not printed at home."""
    build_options = parse_options(options)
    if not is_home_edition(build_options.edition):
        message = f"Boxes and standees are cut out at home, so they have no {build_options.edition.name} edition."
        raise create_usage_error(message, f"Leave out {mark_option('shop' if options.get('shop') else 'edition')}.")
    return build_options


def _locate_box_values(options: Mapping[str, Any]) -> dict[str, LocatedString]:
    return {
        key: LocatedString(str(options[name]), locate_option(name))
        for name, key in _BOX_KEYS.items()
        if name in options and options[name] is not False and options[name] != ""
    }


def _create_context(options: Mapping[str, Any], directory: Path) -> PackContext:
    pack = open_pack(Path(options["pack"])) if "pack" in options else Pack(open_project_directory(directory))
    return PackContext(pack, DiagnosticCollector())
