import io

import pytest
from pypdf import PdfWriter
from pypdf.annotations import FreeText
from pypdf.generic import NameObject, TextStringObject
from reportlab.pdfgen.canvas import Canvas

from tests.support.ship_records import read_problems, read_ships

TACK = "tacks/1/from=north;tacks/1/to=east"


def create_form(values, modify_form=lambda writer: None):
    """Use ReportLab's forms, which are independent of printkit's."""
    blank = io.BytesIO()
    canvas = Canvas(blank)
    for name, answer in values.items():
        if isinstance(answer, bool):
            canvas.acroForm.checkbox(name=name, checked=answer)
        else:
            canvas.acroForm.textfield(name=name)
    canvas.showPage()
    canvas.save()
    writer = PdfWriter(clone_from=blank)
    for widget in (reference.get_object() for reference in writer.pages[0].annotations or ()):
        if isinstance(answer := values[widget["/T"]], str):
            widget[NameObject("/V")] = TextStringObject(answer)
    modify_form(writer)
    content = io.BytesIO()
    writer.write(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "modify_form",
    [
        lambda writer: None,
        lambda writer: writer.root_object.pop("/AcroForm"),
        lambda writer: writer.pages[0].pop("/Annots"),
        lambda writer: writer.encrypt("", "owner", algorithm="AES-128"),
    ],
    ids=["whole", "widgets only", "fields only", "locked against changes"],
)
def test_values_are_read_from_any_viewer_structure(tmp_path, modify_form):
    values = {"name": "Zoë Νησί Остров", "story": "One\rTwo", "crew/1/name": "", "crew/2/name": "Bo", "armed": True}
    values |= {"cargo/1=Tea": False, "cargo/2=Salt": True, TACK: True}
    assert read_ships(tmp_path, "a.pdf", create_form(values, modify_form)) == [
        {
            "name": "Zoë Νησί Остров",
            "story": "One\nTwo",
            "armed": True,
            "cargo": ["Salt"],
            "crew": [{"name": "Bo"}],
            "tacks": [{"from": "north", "to": "east"}],
        }
    ]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (create_form({"name": "A", "tons": "many"}), "a.pdf: tons: “many” is not a number"),
        (create_form({"name": "A", "story": "", "mast": "Tall"}), "“Tall” is in a field that the ship sheet lacks"),
        (create_form({"title": "A", "author": "B"}), "This form is not the ship sheet"),
        (create_form({"name": "A", "tacks/0/from=north": True}), "beside “north”. Tick one of its boxes."),
        (create_form({}), "no form fields"),
        (create_form({"name": "A"}, lambda writer: writer.encrypt("secret", algorithm="AES-128")), "has a password"),
        (
            create_form(
                {"name": "A"}, lambda writer: writer.add_annotation(0, FreeText(text="Old", rect=(0, 0, 9, 9)))
            ),
            "“Old” is an annotation on page 1",
        ),
        (b"%PDF-1.7 and no more", "not a readable PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_error_names_its_cause(tmp_path, content, expected):
    (diagnostic,) = read_problems(tmp_path, "a.pdf", content)
    assert expected in str(diagnostic)


def test_conflicting_checkboxes_are_rejected(tmp_path):
    diagnostics = read_problems(
        tmp_path, "a.pdf", create_form({"name": "A", TACK: True, "tacks/1/from=east;tacks/1/to=north": True})
    )
    assert "Tick or fill only one" in str(diagnostics[0])
