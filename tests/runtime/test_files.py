import unicodedata

import pytest
from PIL import Image
from pypdf import PdfReader

from printkit.core.diagnostics import UNKNOWN_LOCATION, InputError
from printkit.formats.text import read_text
from printkit.runtime.dependencies import track_dependencies
from printkit.runtime.files import SandboxedDirectory, open_project_directory


@pytest.fixture
def write_file(tmp_path):
    def write_text(name, text):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return write_text


def test_name_lookup_ignores_case_unicode_form_and_separator(write_file, tmp_path):
    path = write_file(unicodedata.normalize("NFD", "Art/Café.png"), "")
    assert SandboxedDirectory(tmp_path).resolve_path(" art\\CAFÉ.png", UNKNOWN_LOCATION).samefile(path)


@pytest.mark.parametrize(
    "name", ["../secret", "art/../../secret", "..\\secret", "C:\\secret", "link", "up/secret", "{}"]
)
def test_path_outside_sandbox_is_rejected(write_file, tmp_path, name):
    secret, root = write_file("secret", "x"), write_file("pack/art/map.png", "").parents[1]
    (root / "link").symlink_to(secret)
    (root / "up").symlink_to(tmp_path)
    with pytest.raises(InputError, match="leads outside the directory"):
        SandboxedDirectory(root).resolve_path(name.format(secret), UNKNOWN_LOCATION)


def test_url_is_rejected(tmp_path):
    with pytest.raises(InputError, match="never uses the network"):
        SandboxedDirectory(tmp_path).resolve_path("https://example.invalid/map.png", UNKNOWN_LOCATION)


def test_missing_file_suggests_closest_name(write_file, tmp_path):
    write_file("harbour.jpeg", "")
    with pytest.raises(InputError, match=r"Did you mean “harbour.jpeg”"):
        SandboxedDirectory(tmp_path).resolve_path("harbor.jpg", UNKNOWN_LOCATION)


def test_read_and_missing_files_are_dependencies(write_file, tmp_path):
    path = write_file("a.md", "x")
    with track_dependencies() as paths:
        read_text(path)
        SandboxedDirectory(tmp_path).has_file("b.png")
    assert paths == {path, tmp_path / "b.png"}


@pytest.fixture
def project(write_file, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    write_file("game/rules/rules.md", "# Rules\n\n![A dot](../img/dot.png)")
    write_file("game/data/deck.csv", "Name,Image\nFog,../img/dot.png\n")
    (tmp_path / "game/img").mkdir()
    Image.new("RGB", (400, 400), "red").save(tmp_path / "game/img/dot.png")
    return tmp_path / "game"


def has_image(path):
    return any(page.images for page in PdfReader(path).pages)


@pytest.mark.parametrize("command", ["booklet game/rules/rules.md", "cards game/data/deck.csv"])
@pytest.mark.parametrize("marker", [".git", ".obsidian", "pack.yaml", None])
def test_images_resolve_anywhere_under_project_root(printkit, tmp_path, project, command, marker):
    if marker:
        (project / marker).touch()
    printkit(*command.split(), "-o", "out.pdf", *([] if marker else ["--root", "game"]))
    assert has_image(tmp_path / "out.pdf")


def test_home_directory_is_never_a_project_root(tmp_path, project):
    (tmp_path / ".git").mkdir()
    with pytest.raises(InputError, match="leads outside"):
        open_project_directory(project / "rules").resolve_path("../img/dot.png", UNKNOWN_LOCATION)


@pytest.mark.parametrize("name", ["img/dot.png", "/img/dot.png"])
def test_name_may_be_relative_to_project_root(project, name):
    (project / ".git").mkdir()
    assert (
        open_project_directory(project / "rules").resolve_path(name, UNKNOWN_LOCATION).samefile(project / "img/dot.png")
    )


def test_pack_is_confined_despite_project_root(printkit, write_file, project):
    (project / ".git").mkdir()
    write_file("game/pack/pack.yaml", "documents: {sheet: {}}")
    write_file("game/pack/sheet.yaml", "document: [{page: [{image: ../img/dot.png}]}]")
    assert "leads outside" in printkit("build", "game/pack", "--root", "game", status=1).stderr
