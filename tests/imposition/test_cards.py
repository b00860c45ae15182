import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.diagnostics import InputError
from printkit.imposition.imposer import BODY_SUFFIX, impose_to_bytes
from printkit.imposition.options import FoldOptions
from printkit.imposition.planning.cards import plan_cards
from tests.support.paper_simulator import simulate_print
from tests.support.pdf_builder import A4, LETTER, MM, create_numbered_pdf

POKER = 63 * MM, 88 * MM
SIZES = st.sampled_from([POKER, POKER[::-1], (70 * MM, 120 * MM), (44 * MM, 44 * MM)])


def create_deck(count, size):
    """Card 1 has 1 on its front and 2 on its back, card 2 has 3 and 4, and so on."""
    return create_numbered_pdf(2 * count, size), [(2 * card, 2 * card + 1) for card in range(count)]


def impose_cards(pdf, cards, options):
    def plan_sheets(geometries, _order, papers):
        return {BODY_SUFFIX: plan_cards(geometries, cards, options, papers)}

    return impose_to_bytes(pdf, options, plan_sheets)


def assert_backs_match(cards, count, size):
    assert [(item.top.text, item.turn_over().top.text) for item in cards] == [
        (str(2 * card + 1), str(2 * card + 2)) for card in range(count)
    ]
    for face in (side.top for card in cards for side in (card, card.turn_over())):
        assert (
            face.is_upright
            and face.size == pytest.approx(size)
            and face.text_center[0] == pytest.approx(size[0] / 2, abs=0.1)
        )


@given(st.integers(1, 25), SIZES, st.sampled_from([A4, LETTER]), st.sampled_from(["long", "short"]))
def test_duplex_backs_register_with_fronts(count, size, paper, flip):
    pdf, result = impose_cards(*create_deck(count, size), FoldOptions(paper=paper, flip=flip))
    sheets = zip(simulate_print(pdf, flip).split_sheets(), result.sides[::2], strict=True)
    boxes = [(sheet, placement.box) for sheet, side in sheets for placement in side.placements]
    assert_backs_match([sheet.cut_out(*box) for sheet, box in boxes], count, size)
    assert all(min(box[0], box[1], item.width - box[2], item.height - box[3]) >= 6.34 * MM for item, box in boxes)


@given(st.integers(1, 12), SIZES, st.sampled_from([A4, LETTER]))
def test_gutterfold_backs_register_without_duplex(count, size, paper):
    pdf, result = impose_cards(*create_deck(count, size), FoldOptions(paper=paper, fold="gutterfold"))
    cards = []
    for sheet, side in zip(simulate_print(pdf).split_sheets(), result.sides, strict=True):
        for placement in side.placements[: len(side.placements) // 2]:
            cards.append(sheet.fold("right").cut_out(*placement.box).rotate(-placement.rotation))
    assert_backs_match(cards, count, size)


def test_oversized_card_is_rejected():
    with pytest.raises(InputError, match="does not fit"):
        impose_cards(*create_deck(1, (700, 900)), FoldOptions(paper=A4))
