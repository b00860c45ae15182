"""`build_pack`."""

from typing import Annotated, Unpack

from printkit.api.options import (
    FlipOption,
    InputOptions,
    NumberedOption,
    PackOption,
    PageImageOptions,
    SpineOption,
    StyleOptions,
    parse_destination,
    parse_options,
    parse_png_dpi,
)
from printkit.api.parameters import Option, StrPath, api_function, to_optional_path
from printkit.core.diagnostics import create_usage_error, mark_option
from printkit.pipeline.results import BuildResult
lazy from printkit.api.pack_outputs import create_pack_outputs
lazy from printkit.config.pack import open_pack
lazy from printkit.pipeline.saving import save_result


class PackOptions(StyleOptions, PageImageOptions, InputOptions, total=False):
    """The options of `build_pack`."""

    output_directory: Annotated[
        StrPath | None, Option("--output -o", "Directory", "The directory to write to. Default: output.")
    ]
    flip: FlipOption
    numbered: NumberedOption
    spine: SpineOption
    pack: PackOption


@api_function
def build_pack(
    source: Annotated[StrPath | None, Option("PACK", "Game", "A game's directory. Default: the bundled game.")] = None,
    **options: Unpack[PackOptions],
) -> BuildResult:
    """Build every document and deck of the pack `source`, with `options`."""
    if source and options.get("pack"):
        raise create_usage_error(f"Name the pack once: as the argument or with {mark_option('pack')}.")
    build_options, destination, png_dpi = parse_options(options), parse_destination(options), parse_png_dpi(options)
    pack = open_pack(to_optional_path(source or options.get("pack")))
    return save_result(create_pack_outputs(pack, build_options), destination, png_dpi)
