"""Game components that are cut out and folded: boxes, dividers and standees."""

from printkit.config.editions import Edition


def is_home_edition(edition: Edition) -> bool:
    """Return whether `edition` is printed at home. A screen or a print shop has no use for pieces to cut out."""
    return not (edition.tinted_background or edition.separate_cover)
