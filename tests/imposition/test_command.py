"""`printkit impose` and `printkit tile` from the command line and the API."""

import random
import sys
import tracemalloc
from io import BytesIO

import pytest
from pypdf import PdfReader, PdfWriter

from printkit import BuildSession, impose_pdf
from printkit.core.diagnostics import InputError
from printkit.imposition.imposer import impose_to_bytes
from printkit.imposition.options import FOLD_SUMMARIES, FoldOptions
from tests.support.paper_simulator import simulate_print
from tests.support.pdf_builder import PdfBuilder, create_numbered_pdf

EIGHT_PAGES = create_numbered_pdf(8)


def create_encrypted_pdf():
    writer, result = PdfWriter(clone_from=BytesIO(EIGHT_PAGES)), BytesIO()
    writer.encrypt("sesame", algorithm="AES-128")
    writer.write(result)
    return result.getvalue()


@pytest.fixture(autouse=True)
def write_input_file(tmp_path):
    (tmp_path / "in.pdf").write_bytes(EIGHT_PAGES)


def test_default_fold_is_saddle(printkit, tmp_path):
    stdout = printkit("impose", "in.pdf").stdout
    assert "in-saddle.pdf" in stdout and "2 sheets of A4" in stdout and "short edge" in stdout
    result = tmp_path / "output" / "in-saddle.pdf"
    assert "".join(page.text for page in simulate_print(result, "short").fold("left").read_pages()) == "12345678"
    assert PdfReader(result).viewer_preferences["/PrintScaling"] == "/None"


def test_dry_run_lists_sheets_and_writes_nothing(printkit, tmp_path):
    stdout = printkit("impose", "in.pdf", "--fold", "QUARTO", "--dry-run", "--guide").stdout
    assert stdout.startswith("Sheet 1 front:  5* 4* / 8 1\nSheet 1 back:   3* 6* / 2 7\n")
    assert [path.name for path in tmp_path.iterdir()] == ["in.pdf"]


def test_tile_guide_names_every_sheet(printkit, tmp_path):
    assert "8 sheets of A4" in printkit("tile", "in.pdf", "--pages", "1", "--size", "A2", "--guide").stdout
    assert "A1B1A2B2A3B3A4B4" in simulate_print(tmp_path / "output" / "in-tiles-guide.pdf").top.text


@pytest.mark.parametrize("fold", FOLD_SUMMARIES)
def test_guide_is_one_page_with_all_steps(tmp_path, fold):
    result = impose_pdf(EIGHT_PAGES, output=tmp_path / "out.pdf", fold=fold, flip="long", guide=True).imposition
    (guide,) = simulate_print(tmp_path / "out-guide.pdf").split_sheets()
    for step in result.print_instructions.rstrip(".").lower().split("; "):
        assert step.replace(" ", "") in guide.top.text.lower()
    assert all(18 < item.x < guide.width - 18 and 18 < item.y < guide.height - 18 for item in guide.top.characters)


def test_password_opens_encrypted_file(printkit, tmp_path):
    (tmp_path / "in.pdf").write_bytes(create_encrypted_pdf())
    assert "without a password" in printkit("impose", "in.pdf", "--password", "sesame", "-o", "out.pdf").stdout
    assert simulate_print(tmp_path / "out.pdf").top.text == "81"
    assert (
        simulate_print(
            impose_to_bytes(create_encrypted_pdf(), FoldOptions(ask_password=lambda _: "sesame"))[0]
        ).top.text
        == "81"
    )


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"Dear Sir", [], "in.pdf: This is not a PDF"),
        (EIGHT_PAGES[:-300], [], "incomplete"),
        (PdfBuilder().to_bytes(), [], "no pages"),
        (PdfBuilder().add_page("").add_page(None, "/Contents 99 0 R").to_bytes(), [], "damaged"),
        (EIGHT_PAGES.replace(b"Kids[4 0 R", b"Kids[0 0 R"), [], "is damaged"),
        (create_encrypted_pdf(), [], "needs a password"),
        (create_encrypted_pdf(), ["--password", "barley"], "password is wrong"),
        (EIGHT_PAGES, ["--pages", "1-9"], "page 9, but the input has 8"),
        (EIGHT_PAGES, ["-o", "directory/../in.pdf"], "replace its own input"),
        (EIGHT_PAGES, ["-o", "out.pdf/inside.pdf"], "Cannot write"),
        (EIGHT_PAGES, ["-o", "x" * 300 + ".pdf"], "Cannot write"),
        (EIGHT_PAGES, ["missing.pdf"], "missing.pdf: Cannot read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_input_reports_one_line_and_changes_no_file(printkit, tmp_path, content, options, message):
    (tmp_path / "directory").mkdir()
    (tmp_path / "in.pdf").write_bytes(content)
    (tmp_path / "out.pdf").write_bytes(b"earlier")
    (line,) = printkit("impose", "in.pdf", "-o", "out.pdf", *options, status=1).stderr.splitlines()
    assert message in line
    files = {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
    assert files == {"in.pdf": content, "out.pdf": b"earlier"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fold": "sadle"}, "Did you mean “saddle”"),
        ({"fold": "zine", "creep": 0.3}, "`creep` has no effect"),
        ({"creep": 9}, "`creep_total`"),
        ({"margin": 999}, "no room"),
        ({"keep_last": 9}, "only 8 pages"),
        ({"pages": "one"}, "not a page range"),
    ],
)
def test_invalid_options_are_rejected(options, message):
    with pytest.raises(InputError, match=message):
        impose_to_bytes(EIGHT_PAGES, FoldOptions(**options))


def test_outputs_are_replaced_atomically(tmp_path):
    (tmp_path / "out-fronts.pdf").mkdir()
    (tmp_path / "out-backs.pdf").write_bytes(b"earlier")
    with pytest.raises(InputError, match="directory"):
        impose_pdf(EIGHT_PAGES, output=tmp_path / "out.pdf", manual_duplex=True)
    assert (tmp_path / "out-backs.pdf").read_bytes() == b"earlier"


def test_progress_counts_every_side():
    events = []
    impose_pdf(EIGHT_PAGES, session=BuildSession(on_progress=lambda _task, *counts: events.append(counts)))
    assert events == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_long_pdf_reports_progress_while_it_is_read(monkeypatch):
    monkeypatch.setattr("printkit.imposition.placement.source._MIN_PROGRESS_PAGE_COUNT", 8)
    events = []
    result = impose_pdf(EIGHT_PAGES, session=BuildSession(on_progress=lambda *event: events.append(event)))
    assert [count for task, count, _ in events if task == "Reading pages"] == list(range(9))
    assert result.files[0].content == impose_pdf(EIGHT_PAGES).files[0].content


def test_tiles_are_labelled_with_input_page_numbers(printkit):
    plan = printkit("tile", "in.pdf", "--pages", "3,blank,5", "--size", "a3", "--dry-run").stdout
    assert "Page 3, sheet A1" in plan and "Page 5, sheet A1" in plan and "Page 1," not in plan


def test_images_are_streamed(tmp_path):
    pdf, pixels = PdfBuilder(), random.Random(0).randbytes(1_000_000)
    for _ in range(24):
        image = pdf.add_stream(pixels, "/Subtype/Image/Width 1000/Height 1000/ColorSpace/DeviceGray/BitsPerComponent 8")
        pdf.add_page("420 0 0 595 0 0 cm/I Do", resources=f"/XObject<</I {image}>>")
    (tmp_path / "in.pdf").write_bytes(pdf.to_bytes())
    impose_pdf(EIGHT_PAGES)  # so that imports are not measured
    tracemalloc.start()
    impose_pdf(tmp_path / "in.pdf", output=tmp_path / "out.pdf")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 6_000_000 and (tmp_path / "out.pdf").stat().st_size > 24_000_000


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no RLIMIT_NOFILE")
def test_300_files_need_fewer_than_256_descriptors(tmp_path):
    import resource

    paths = [tmp_path / f"{number}.pdf" for number in range(1, 301)]
    for number, path in enumerate(paths, 1):
        path.write_bytes(create_numbered_pdf(1, first=number))
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        (output,) = impose_pdf(paths, fold="nup", up=1).files
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert [sheet.top.text for sheet in simulate_print(output.content).split_sheets()] == [path.stem for path in paths]


@pytest.mark.parametrize("arguments", [("impose", "in.pdf", "--cover", "--guide"), ("tile", "in.pdf"), ("calibrate",)])
def test_second_run_replaces_generated_files(printkit, arguments):
    assert printkit(*arguments).stdout == printkit(*arguments).stdout


def test_each_file_describes_its_own_sides():
    files = impose_pdf(EIGHT_PAGES, cover=True, manual_duplex=True).files
    assert {file.name: [side.is_back for side in file.imposition.sides] for file in files} == {
        "document-saddle-fronts": [False],
        "document-saddle-backs": [True],
        "document-saddle-cover-fronts": [False],
        "document-saddle-cover-backs": [True],
    }
