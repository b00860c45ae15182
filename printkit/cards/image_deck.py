"""A deck of finished images, each printed edge to edge at true size."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from printkit.cards.backs import hash_face, layout_back
from printkit.cards.card_data import CardData
from printkit.cards.display_deck import DisplayDeck, FaceLayout
from printkit.cards.image_faces import (
    FaceImage,
    FittedImage,
    detect_corners,
    fit_image,
    layout_image_face,
    load_face_image,
)
from printkit.cards.image_formats import estimate_size, infer_source_bleed, match_exact_size
from printkit.cards.image_lookup import create_file_reference
from printkit.cards.image_names import pair_images
from printkit.cards.model import (
    Card,
    CardFaces,
    DeckRequest,
    FacePdf,
    RenderTarget,
    hash_values,
    validate_copy_count,
)
from printkit.cards.sizes import NAMED_SIZES, UNKNOWN_BLEED_HINT, CardSize, format_millimetres, is_standard_size
from printkit.cards.table import EMPTY_CELL
from printkit.core.diagnostics import SourceLocation, create_input_error, mark_option
from printkit.core.located import ImageReference, LocatedString, get_location
from printkit.display.items import DisplayDocument, DisplayPage
from printkit.imposition.planning.plan import format_count
from printkit.render.options import RenderOptions
from printkit.runtime.parallel import map_in_processes
from printkit.runtime.session import get_session

_MAX_BATCH_SIZE = 50
_MAX_LISTED_PAIRS = 60
_MAX_ASPECT_ERROR = 0.03  # a scan differs from its card by up to this much
_MIN_RESOLUTION = 150


class ImageCard(NamedTuple):
    """The `front` and `back` of `card`, and the `cells` that select it. A back may be text, or empty."""

    card: Card
    front: ImageReference
    back: LocatedString
    cells: Mapping[str, str]


def list_file_cards(paths: Sequence[Path], default_back: LocatedString) -> list[ImageCard]:
    """Return the cards that the names of `paths` describe. `default_back`, if any, is used if they give no back."""

    if isinstance(default_back, ImageReference) and len(paths) > 1:
        paths = [path for path in paths if path.resolve() != default_back.path.resolve()]
    pairs = [pair for pair in pair_images(paths, has_shared_back=bool(default_back)) if pair.quantity]
    validate_copy_count(sum(pair.quantity for pair in pairs), SourceLocation(str(paths[0].parent)))
    return [
        ImageCard(
            Card(index, index + 1, pair.title, pair.quantity),
            create_file_reference(pair.front),
            create_file_reference(pair.back) if pair.back else default_back,
            {"File": pair.front.name, "Back": pair.back.name if pair.back else ""},
        )
        for index, pair in enumerate(pairs)
    ]


def list_table_cards(data: CardData, default_back: LocatedString) -> list[ImageCard]:
    """Return the cards of `data`, which has only images, with `default_back` for those that have none."""
    cards = []
    for card in data.load_cards():
        front = data.roles["picture"][0].cells[card.row_index]
        if not isinstance(front, ImageReference):
            location = get_location(data.table.records[card.row_index], data.table.location)
            hint = "Name its image file, or give it a quantity of 0."
            raise create_input_error("This card has no image.", location, hint, code="missing-value")
        back = next(filter(None, (column.cells[card.row_index] for column in data.roles["back"])), EMPTY_CELL)
        cards.append(
            ImageCard(card._replace(title=Path(front).stem), front, back or default_back, data.get_cells(card))
        )
    return cards


class ImageDeck(DisplayDeck):
    """The `image_cards`, at the size that `request` gives or that their pixels imply. `notes` describe their source."""

    def __init__(self, request: DeckRequest, image_cards: Sequence[ImageCard], notes: Sequence[str] = ()) -> None:
        super().__init__(request, [item.card for item in image_cards])
        self._notes = notes
        self._items = {item.card.row_index: item for item in image_cards}
        self._images = self._load_images()
        self._sizes = self._infer_sizes(list(dict.fromkeys(item.front.path for item in image_cards)))
        self._warn_of_poor_fits()
        self._warn_of_unknown_bleed()

    def _load_images(self) -> dict[Path, FaceImage]:
        faces = (face for item in self._items.values() for face in (item.front, item.back))
        locations = {face.path: face.location for face in faces if isinstance(face, ImageReference)}
        images = {}
        for number, (path, location) in enumerate(locations.items(), 1):
            with self.collector.collect_errors():
                images[path] = load_face_image(path, location)
            get_session().report_progress("Reading images", number, len(locations))
        self.collector.raise_errors()
        return images

    def _infer_sizes(self, paths: list[Path]) -> dict[Path, CardSize]:
        """An image that matches no size exactly takes the commonest one, if its aspect ratio allows."""
        if size := self.request.size:
            return dict.fromkeys(paths, size)
        source_bleed = self.request.source_bleed
        counts = Counter(self._images[path].metrics for path in paths)
        exact_sizes = {metrics: match_exact_size(metrics, source_bleed) for metrics in counts}
        sizes = {metrics: exact_sizes[metrics] or estimate_size(metrics, source_bleed) for metrics in counts}
        votes = Counter(size for metrics in counts.elements() if (size := sizes[metrics]))
        for main_size, _ in votes.most_common(1):
            for metrics, size in sizes.items():
                oriented = metrics.orient_like(main_size.dimensions)
                bleed = infer_source_bleed(oriented, main_size.dimensions) if source_bleed is None else source_bleed
                is_similar = oriented.compute_aspect_error(main_size.dimensions, bleed) <= _MAX_ASPECT_ERROR
                is_rotated = size and size.dimensions[::-1] == main_size.dimensions
                if is_rotated or (is_similar and not exact_sizes[metrics]):
                    sizes[metrics] = main_size
        return {path: sizes[self._images[path].metrics] or self._reject_unknown_size(path) for path in paths}

    def _reject_unknown_size(self, path: Path) -> CardSize:
        width, height, _ = self._images[path].metrics
        message = f"The card size cannot be inferred from this image's {width:.0f} × {height:.0f} pixels."
        hint = f"Set {mark_option('size')}, such as poker or 70x120mm, or leave this image out."
        raise create_input_error(message, SourceLocation(str(path)), hint, code="ambiguous-size")

    def _fit_face(self, face: ImageReference, item: ImageCard) -> FittedImage:
        size, is_back = self._sizes[item.front.path], face is not item.front
        # A back from another source, in other dimensions, has its own bleed.
        is_like_front = self._images[face.path].metrics == self._images[item.front.path].metrics
        return fit_image(self._images[face.path], size, self.request.source_bleed if is_like_front else None, is_back)

    def _warn_of_poor_fits(self) -> None:
        fits = {item.front.path: self._fit_face(item.front, item) for item in self._items.values()}
        if cropped := [path for path, fit in fits.items() if fit.aspect_error > _MAX_ASPECT_ERROR]:
            fit = fits[cropped[0]]
            message = (
                f"This image{_format_others(cropped)} is not the shape of a {format_millimetres(*fit.size.dimensions)} "
                f"card, so {fit.aspect_error:.0%} of it is cropped."
            )
            hint = f"Check {mark_option('size')} and {mark_option('source_bleed')}."
            self.collector.add_warning(message, SourceLocation(str(cropped[0])), hint, code="image-cropped")
        if coarse := [
            path for path, fit in fits.items() if fit.resolution < _MIN_RESOLUTION - 1 and not fit.image.asset.is_svg
        ]:
            message = f"This image{_format_others(coarse)} prints at only {fits[coarse[0]].resolution:.0f} dpi."
            self.collector.add_warning(message, SourceLocation(str(coarse[0])), "300 is sharp.", code="low-resolution")

    def _warn_of_unknown_bleed(self) -> None:
        if self.request.size or self.request.source_bleed is not None:
            return
        if unusual := [path for path, size in self._sizes.items() if not is_standard_size(size.dimensions)]:
            message = (
                f"This image{_format_others(unusual)} is {format_millimetres(*self._sizes[unusual[0]].dimensions)}, "
                "which is not a standard size, so the cards are taken to have no bleed."
            )
            location = SourceLocation(str(unusual[0]))
            self.collector.add_warning(message, location, UNKNOWN_BLEED_HINT, code="unknown-bleed")

    def get_cells(self, card: Card) -> Mapping[str, str]:
        """Return the row of `card`, or its file names."""
        return self._items[card.row_index].cells

    def list_titles(self, card: Card) -> Sequence[str]:
        """Return the title of `card`, and its file's name with and without the suffix."""
        path = self._items[card.row_index].front.path
        return [card.title, path.name, path.stem]

    def compute_fingerprint(self, card: Card) -> str:
        """Return a hash of the images and the size of `card`."""
        item = self._items[card.row_index]
        fit = self._fit_face(item.front, item)
        return hash_values(hash_face(item.front), hash_face(item.back), fit.size, fit.source_bleed)

    def list_notes(self, is_brief: bool) -> list[str]:
        """Return the inferred formats and, unless `is_brief`, the pairing of fronts with backs."""
        return [*self._notes, *self._iter_format_notes(), *(() if is_brief else self._iter_pairing_notes())]

    def _iter_format_notes(self) -> Iterator[str]:
        fronts = {item.front.path: item for item in (self._items[card.row_index] for card in self.cards)}
        groups: dict[tuple[CardSize, float], list[FittedImage]] = {}
        for fit in (self._fit_face(item.front, item) for item in fronts.values()):
            groups.setdefault((fit.size, fit.source_bleed), []).append(fit)
        for (size, source_bleed), fits in groups.items():
            pixel_sizes = {f"{fit.metrics.width:.0f} × {fit.metrics.height:.0f} pixels" for fit in fits}
            pixels = f" of {pixel_sizes.pop()}" if len(pixel_sizes) == 1 and not fits[0].image.asset.is_svg else ""
            name = next((f"{name}, " for name, named in NAMED_SIZES.items() if named == size.dimensions), "")
            bleed = f"{format_millimetres(source_bleed)} of bleed" if source_bleed else "no bleed"
            rest = "; the rest is generated from the edges" if self.bleed > source_bleed + 0.05 else ""
            dimensions = format_millimetres(*size.dimensions)
            yield f"{format_count(len(fits), 'image')}{pixels}: {name}{dimensions}, with {bleed}{rest}."

    def _iter_pairing_notes(self) -> Iterator[str]:
        yield "Cards:"
        for card in self.cards[:_MAX_LISTED_PAIRS]:
            item = self._items[card.row_index]
            quantity = f" × {card.quantity}" if card.quantity > 1 else ""
            back = f", back {item.back}" if item.back else ""
            yield f"  {card.number}: {item.front}{quantity}{back}"
        if remaining := self.cards[_MAX_LISTED_PAIRS:]:
            backs = Counter(self._items[card.row_index].back for card in remaining)
            yield f"  and {len(remaining):,} more, {len(remaining) - backs[EMPTY_CELL]:,} of them with a back"

    def create_render_options(self, document: DisplayDocument, bleed: float) -> RenderOptions:
        """Return the options with which to render `document` with `bleed`, leaving JPEG files unchanged."""
        options = super().create_render_options(document, bleed)
        preserves_jpegs = self.request.options.image_quality is None
        return replace(options, images=replace(options.images, preserves_jpegs=preserves_jpegs))

    def layout_faces(self, bleed: float) -> FaceLayout:
        """Lay out all the cards with `bleed`."""
        return self._layout_batch(self.cards, bleed)

    def render_faces(self, bleed: float, target: RenderTarget) -> list[FacePdf]:
        """Render the cards with `bleed` for `target`, in batches."""

        def render_batch(batch: Sequence[Card]) -> FacePdf:
            return self.render_layout(self._layout_batch(batch, bleed), bleed, target)

        return map_in_processes(render_batch, self.split_batches(_MAX_BATCH_SIZE), "Placing batches of images")

    def _layout_batch(self, cards: Sequence[Card], bleed: float) -> FaceLayout:
        items = [self._items[card.row_index] for card in cards]
        faces = ((face, item) for item in items for face in (item.front, item.back))
        fits = list(
            dict.fromkeys(self._fit_face(face, item) for face, item in faces if isinstance(face, ImageReference))
        )
        corners = dict(zip(fits, map_in_processes(detect_corners, fits, "Finding rounded corners"), strict=True))
        pages: list[DisplayPage] = []
        page_indexes: dict[object, int] = {}

        def add_face(face: LocatedString, item: ImageCard) -> int:
            size = self._sizes[item.front.path]
            fit = self._fit_face(face, item) if isinstance(face, ImageReference) else None
            if (key := fit or (face, size)) not in page_indexes:
                page_indexes[key] = len(pages)
                pages.append(
                    layout_image_face(fit, bleed, corners[fit]) if fit else layout_back(face, size, bleed, self.request)
                )
            return page_indexes[key]

        copies: list[CardFaces] = []
        for card, item in zip(cards, items, strict=True):
            front, back = add_face(item.front, item), add_face(item.back, item) if item.back else None
            copies += [CardFaces(front, back, card.title, self._sizes[item.front.path])] * card.quantity
        return FaceLayout(DisplayDocument(pages, title=self.request.entry.name, true_size=True), copies)


def _format_others(paths: Sequence[Path]) -> str:
    return f", like {format_count(len(paths) - 1, 'other')}," if len(paths) > 1 else ""
