"""Adapts a plan to a printer's paper, flip edge, scale error and back offset, and words the print instructions."""

from printkit.core.diagnostics import mark_command, mark_option
from printkit.core.geometry import Rect, rotate_size
from printkit.core.units import MM, PAPER_SIZES, Size, format_paper_size
from printkit.imposition.options import SheetOptions
from printkit.imposition.planning.plan import ImpositionPlan, SheetSide, format_count
from printkit.imposition.printer_profile import PrinterProfile


def list_candidate_papers(options: SheetOptions, profile: PrinterProfile | None = None) -> list[Size]:
    """Return the portrait paper size of `options`, or else of `profile`, or else both A4 and Letter."""
    paper = options.paper or (profile.paper if profile else None)
    return [(min(paper), max(paper))] if paper else [PAPER_SIZES["a4"], PAPER_SIZES["letter"]]


def correct_plan(plan: ImpositionPlan, options: SheetOptions, profile: PrinterProfile | None) -> ImpositionPlan:
    """Return `plan` with its backs rotated for the flip edge of `options`, and the errors of `profile` compensated."""
    notes = list(plan.notes)
    flip = None
    if any(side.is_back for side in plan.sides):
        flip = options.flip or (profile and profile.flip) or _get_default_flip(plan.sheet_size)
    elif options.flip or options.manual_duplex:
        notes.append("This is printed on one side only, so the two-sided options do not apply.")
    if profile:
        action = f"set {mark_option('no_profile')}"
        if not options.is_standalone:
            action = f"use {mark_command('calibrate')} again"
        notes.append(f"Using your printer profile ({profile}). For another printer, {action}.")
        profile_paper = format_paper_size(profile.paper)
        if profile.has_offset and flip and format_paper_size(plan.sheet_size) != profile_paper:
            notes.append(f"Backs are not shifted: their offset was measured on {profile_paper}.")
            profile = profile._replace(right=0, up=0)
    sides = tuple(_correct_side(side, flip, profile or PrinterProfile()) for side in plan.sides)
    return plan._replace(sides=sides, notes=tuple(notes), flip=flip)


def list_print_steps(plan: ImpositionPlan, options: SheetOptions) -> list[str]:
    """Return the lower-case clauses that say how to print the corrected `plan` with `options`."""
    sheets = format_count(sum(not side.is_back for side in plan.sides), "sheet")
    settings = f"on {sheets} of {format_paper_size(plan.sheet_size)} at actual size (100%)"
    if not plan.flip:
        return [f"print {settings}, one-sided"]
    if not options.manual_duplex:
        return [f"print {settings}, two-sided, flipping on the {plan.flip} edge"]
    first_sheet = "the last sheet" if options.reverse_backs else "sheet 1"
    return [
        f"print the fronts {settings}",
        f"put them back, turned over on the {plan.flip} edge, so that {first_sheet} feeds first",
        "print the backs",
    ]


def format_sentence(*clauses: str) -> str:
    """Join `clauses` with semicolons into one capitalized sentence."""
    text = "; ".join(clauses)
    return f"{text[0].upper()}{text[1:]}."


def _get_default_flip(sheet_size: Size) -> str:
    """Return the edge on which a sheet of `sheet_size` turns over left to right."""
    width, height = sheet_size
    return "short" if width > height else "long"


def _correct_side(side: SheetSide, flip: str | None, profile: PrinterProfile) -> SheetSide:
    rotation = 180 if side.is_back and flip != _get_default_flip(side.size) else 0
    width, height = side.size
    dx = dy = 0.0
    if flip and profile.has_offset:
        # Drivers rotate a landscape page in either direction, so an offset is valid only for a portrait page.
        if width > height:
            rotation += 90
        if side.is_back:
            signed_unit = MM if flip == "long" else -MM
            dx, dy = profile.right * signed_unit, -profile.up * signed_unit
    if not (rotation or dx or dy or profile.scale != 1):
        return side
    width, height = rotate_size(side.size, rotation)
    target = Rect.from_center(width / 2 + dx, height / 2 + dy, width / profile.scale, height / profile.scale)
    return side.transform((width, height), target, rotation)
