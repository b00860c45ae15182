"""The Python API's conventions, and the examples in its manual page."""

import gc
import re
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

import printkit

MANUAL = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text("utf-8")


def test_manual_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", MANUAL)), {})
    assert (tmp_path / "fog.pdf").read_bytes().startswith(b"%PDF")


def test_every_export_is_documented():
    assert [name for name in printkit.__all__ if f"`{name}" not in MANUAL and f".{name}" not in MANUAL] == []
    assert [name for name in printkit.__all__ if not getattr(printkit, name).__doc__] == []


def test_api_and_command_line_give_same_bytes(request, tmp_path):
    # The fixture is requested by name, since it shares its name with the package.
    request.getfixturevalue("printkit")("character", "--deal", 2, "--seed", 5, "--paper", "letter", "-o", "party.pdf")
    result = printkit.build_document("character", deal=2, seed=5, paper="letter")
    assert result.files[0].content == (tmp_path / "party.pdf").read_bytes()
    assert result.seed == 5


def test_call_without_destination_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = printkit.build_document("reference", png=True, dpi=10)
    assert [(file.name, file.suffix) for file in result.files] == [("gm-reference", ".pdf"), ("gm-reference-1", ".png")]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("options", [{"paper": "a44"}, {"fold": "sadle"}, {"flip": "up"}, {"output": "rules.txt"}])
def test_options_are_validated_before_input_is_read(options):
    with pytest.raises(printkit.InputError) as raised:
        printkit.build_book("missing.md", **options)
    assert raised.value.diagnostics[0].code != "missing-file"
    assert "--" not in str(raised.value)


@pytest.mark.parametrize("options", [{"papre": "a4"}, {"paper": 4}, {"numbered": "2"}])
def test_unknown_or_mistyped_keyword_raises_type_error(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        printkit.build_pack(**options)


def test_sessions_build_concurrently_with_same_results():
    jobs = [("reference", "home"), ("mat", "ink-saver"), ("character", "screen"), ("reference", "press")]

    def build_job(job):
        name, edition = job
        return printkit.build_document(name, edition=edition, session=printkit.BuildSession()).files[0].content

    with ThreadPoolExecutor(len(jobs)) as executor:
        assert list(executor.map(build_job, jobs)) == list(map(build_job, jobs))


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("rules.md", "Words.", ("book", "")),
        ("deck.csv", "Name,Cost,Rules\nFog,1,Thick.\n", ("cards", "")),
        ("trip.yaml", "title: Fog\nfeatures: Thick.", ("record", "expedition")),
        ("moods.yaml", "mood: [glad, sad]", ("tables", "")),
    ],
)
def test_input_kind_is_detected(tmp_path, name, text, expected):
    (tmp_path / name).write_text(text, "utf-8")
    detected = printkit.detect_input(tmp_path / name)
    assert (detected.kind, detected.document) == expected


def test_call_restores_collection_and_warning_filters(tmp_path):
    for index in range(12):
        Image.effect_noise((300 + 40 * index, 500), 60).save(tmp_path / f"{index}.png")
    (tmp_path / "book.md").write_text("".join(f"![Noise]({index}.png)\n\n" for index in range(12)), "utf-8")
    expected_filters = list(warnings.filters)
    printkit.build_book(tmp_path / "book.md")
    assert gc.isenabled()
    assert warnings.filters == expected_filters


def test_long_table_and_its_imposition_report_progress(tmp_path):
    rows = "".join(
        f"| {index} | one<br>two<br>three<br>four<br>five<br>six<br>seven | b | c |\n" for index in range(600)
    )
    (tmp_path / "book.md").write_text("| N | A | B | C |\n|-|-|-|-|\n" + rows, "utf-8")
    tasks = set()
    session = printkit.BuildSession(on_progress=lambda task, *_: tasks.add(task))
    printkit.build_book(tmp_path / "book.md", edition="screen", fold="saddle", session=session)
    assert tasks >= {"Measuring cells", "Typesetting rows", "Writing pages", "Reading annotations", "Copying tags"}
