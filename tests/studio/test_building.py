"""Targets, controls and previews, through the routes that the page calls."""

import pytest
from PIL import Image, ImageChops

import printkit
from printkit.api.parameters import list_parameters
from printkit.studio.build_routes import BuildRoutes
from printkit.studio.controls import SUPPLIED_OPTIONS, describe_control, list_control_parameters
from printkit.studio.creation_routes import CreationRoutes
from printkit.studio.page_geometry import map_text_boxes
from printkit.studio.page_images import PageImageRenderer
from printkit.studio.targets import FUNCTION_NAMES, BuildTarget
from printkit.studio.workspace_routes import WorkspaceRoutes
from tests.support.studio import collect_messages

EXPEDITION = {"kind": "record", "game": "orchidelirium", "document": "expedition", "file": "bells.yaml"}
# The API functions that are not build targets, with the route that offers each.
OTHER_FUNCTIONS = {
    "check_input": "check",
    "create_starter": "create",
    "describe_deck": "deck",
    "describe_book": "book",
    "describe_tables": "build",
    "detect_input": "offers",
    "save_printer_profile": "profile",
}


@pytest.fixture
def builds(workspace):
    return BuildRoutes(workspace)


@pytest.fixture
def listings(workspace):
    return WorkspaceRoutes(workspace)


@pytest.fixture
def creations(workspace, server):
    return CreationRoutes(workspace, server.routes)


def build_target(routes, target, mode="pages", **options):
    body = {"view": "test", "target": target, "mode": mode, "options": options, "file": target.get("file")}
    return collect_messages(routes.build_target, body)[-1]["result"]


def test_every_api_function_with_options_is_offered():
    functions = {name: getattr(printkit, name) for name in printkit.__all__ if name.islower()}
    with_options = {name for name, it in functions.items() if hasattr(it, "__wrapped__") and list_parameters(it)}
    assert with_options - set(OTHER_FUNCTIONS) == set(FUNCTION_NAMES.values())


@pytest.mark.parametrize("kind", sorted(set(FUNCTION_NAMES) - {"record", "deck", "cutout"}))
def test_every_api_option_has_a_control(kind):
    enabling = {"edition": "press", "png": True, "deal": 2, "manual_duplex": True}
    controls = [
        describe_control(parameter)
        for file in ("a.csv", "a.pdf")
        for fold in ("", "saddle", "signatures", "accordion", "nup", "repeat", "tile")
        for parameter in list_control_parameters(BuildTarget(kind, file=file), enabling | {"fold": fold})
    ]
    names = {control["name"] for control in controls}
    assert [control for control in controls if "--" in control["help"] or not control["label"]] == []
    options = {it.name for it in list_parameters(BuildTarget(kind).get_function()) if not it.is_positional}
    assert options - names <= SUPPLIED_OPTIONS | ({"shop", "profile"} if kind in ("box", "standees") else set())


@pytest.mark.parametrize(
    ("file", "text", "kind", "document"),
    [
        ("a.yaml", "title: A\nfeatures: B\nmusic: C\n", "record", "expedition"),
        ("a.yaml", "title: A\nrisks: B\n", "record", "setting"),
        ("a.csv", "Name,Profession\nAda,Cook\n", "record", "character"),
        ("a.csv", "Name,Cost,Effect\nBolt,2,Zap\n", "cards", ""),
        ("a.yaml", "weather: [Rain, Sun]\n", "tables", ""),
        ("a.yaml", "settings: {night: no}\nweather: [Rain, Sun]\n", "tables", ""),
        ("a.md", "Words.\n", "book", ""),
    ],
)
def test_file_kind_is_detected_and_previewed(tmp_path, listings, builds, file, text, kind, document):
    (tmp_path / file).write_text(text)
    target = listings.open_target({"target": {"file": file}})["target"]
    assert (target["kind"], target["document"]) == (kind, document)
    assert build_target(builds, target)["files"][0]["pages"]


def test_offers_for_legacy_encoding_and_unknown_suffix(tmp_path, listings):
    (tmp_path / "a.csv").write_bytes("Name,Effect\nWałęsa,Zap\n".encode("cp1250"))
    assert listings.list_offers({"file": "a.csv"})["offers"][0]["target"]["kind"] == "cards"
    (tmp_path / "a.zip").write_bytes(b"PK")
    with pytest.raises(printkit.InputError, match="cannot read"):
        listings.list_offers({"file": "a.zip"})


def test_character_of_own_pack_reopens_as_its_record(listings, creations):
    game = creations.create_source({"target": {"kind": "pack"}, "title": "Tents"})["target"]["game"]
    request = {"target": {"kind": "record", "game": game, "document": "character"}, "title": "Wren"}
    created = creations.create_source(request | {"withExample": True})["target"]
    assert listings.open_target({"target": {"file": created["file"]}})["target"] == created


def test_new_files_replace_nothing(creations):
    request = {"target": EXPEDITION | {"file": ""}}
    titles = ("../Bells!", "bells", "", "Pack")
    names = [creations.create_source(request | {"title": title})["target"]["file"] for title in titles]
    assert names == ["bells.yaml", "bells-2.yaml", "expedition.yaml", "pack-2.yaml"]


def test_only_settings_are_suggested_as_a_setting(tmp_path, listings):
    for name in ("bells", "gongs"):
        (tmp_path / f"{name}.yaml").write_text("title: A\nfeatures: B\n")
    (tmp_path / "coast.yaml").write_text("title: A\nrisks: B\n")
    assert listings.suggest_files({"target": EXPEDITION, "schemaName": "setting"})["names"] == ["coast.yaml"]


def test_zine_instructions_name_its_own_fold(builds):
    (file,) = build_target(builds, {"kind": "document", "game": "thornwold", "document": "zine"})["files"]
    assert "“Fold: zine”" in file["instructions"]
    assert "saddle" not in file["instructions"]


@pytest.mark.parametrize(("game", "kind"), [("orchidelirium", "box"), ("cinder-wake", "standees")])
def test_pack_cutouts_are_built_in_a_home_edition(workspace, listings, builds, game, kind):
    documents = printkit.describe_pack(workspace.resolve_pack(game)).documents.values()
    name = next(document.name for document in documents if document.kind == kind)
    target = listings.open_target({"target": {"game": game, "document": name}})["target"]
    assert build_target(builds, target, edition="press")["files"][0]["pages"]


def test_shop_that_takes_images_gets_an_archive(tmp_path, builds):
    (tmp_path / "a.csv").write_text("Name,Effect\nBolt,Zap\n")
    deck = {"kind": "cards", "file": "a.csv"}
    preview = build_target(builds, deck, "card", shop="game-crafter")
    assert (len(preview["files"]), preview["hasOtherFiles"]) == (1, True)
    assert build_target(builds, deck, "download", shop="game-crafter")["files"][-1]["name"].endswith(".zip")


def test_table_titles_are_distinct(builds):
    titles = [title for _, title in build_target(builds, {"kind": "tables", "game": "thornwold"})["tables"]["titles"]]
    assert len(set(titles)) == len(titles) > 18


def test_inapplicable_and_invalid_options(tmp_path, builds):
    (tmp_path / "a.md").write_text("Words.\n")
    book = {"kind": "book", "file": "a.md"}
    assert build_target(builds, book, "download", flip="long", creep="1mm", spine="3mm", dpi="90")["files"]
    (error,) = build_target(builds, book, numbered="many")["diagnostics"]
    assert (error["options"], "“Numbered copies”" in error["message"]) == (["numbered"], True)


def test_imposer_options_keep_the_anthology_layout(tmp_path, builds):
    (tmp_path / "two.yaml").write_text("title: Fog\n---\ntitle: Ice\n")
    target = {"kind": "record", "game": "orchidelirium", "document": "expedition", "file": "two.yaml"}
    plain, crept = (
        build_target(builds, target, "sheets", fold="saddle", **extra) for extra in ({}, {"creep": "0.1mm"})
    )
    assert (
        [(file["name"], len(file["pages"])) for file in crept["files"]]
        == [(file["name"], len(file["pages"])) for file in plain["files"]]
        != []
    )


class PageCanvas:
    """The page's side of the image protocol, with a renderer of its own."""

    def __init__(self):
        self.renderer, self.image_id, self.row_counts = PageImageRenderer(), "", []

    def draw_page(self, preview):
        (message,) = collect_messages(lambda _, it: self.renderer.send_page(it, preview, 0, 610, self.image_id), {})
        header, pixels = message["image"], message["payload"]
        if not header["baseId"]:
            self.image = Image.new("RGB", header["size"])
        self.image_id, row_count = header["id"], len(pixels) // (4 * self.image.width)
        self.image.paste(Image.frombytes("RGBA", (self.image.width, row_count), pixels), (0, header["top"]))
        self.row_counts.append(row_count)
        return self.image


def assert_matches_fresh_render(canvas, preview):
    difference = ImageChops.difference(canvas.draw_page(preview), PageCanvas().draw_page(preview))
    assert difference.convert("L").getextrema()[1] < 32


def test_partly_redrawn_page_matches_fresh_render(tmp_path, builds):
    canvas = PageCanvas()
    for edition, title, features, link in [
        ("home", "Bells", "Short.", "rung by"),
        ("home", "ÅQfj Bells", "Short.", "rung by"),
        ("home", "Bells", "Long. " * 60, "rung by"),
        ("home", "Bells", "", "jingled by"),
        ("press", "Bells", "", "jingled by"),
        ("press", "Gongs", "", "jingled by"),
    ]:
        (tmp_path / "bells.yaml").write_text(
            f"title: {title}\nfeatures: {features}\nwonder: {{link: {link}}}\n", "utf-8"
        )
        build_target(builds, EXPEDITION, edition=edition)
        (preview,) = builds.get_view("test").previews.values()
        assert_matches_fresh_render(canvas, preview)
    assert canvas.row_counts[1] < canvas.row_counts[0] / 4


def test_form_field_text_is_redrawn_and_has_a_source(tmp_path, builds):
    canvas = PageCanvas()
    for name in ("Ada", "Quentin Jy"):
        (tmp_path / "ada.yaml").write_text(f"name: {name}\n")
        build_target(builds, EXPEDITION | {"document": "character", "file": "ada.yaml"})
        (preview,) = builds.get_view("test").previews.values()
        assert_matches_fresh_render(canvas, preview)
    assert "name" in [source.field for source in map_text_boxes(preview, 0) if source.file.endswith("ada.yaml")]


def test_long_build_reports_progress(tmp_path, builds, monkeypatch):
    monkeypatch.setattr("printkit.studio.streams._PROGRESS_INTERVAL_SECONDS", 0)
    (tmp_path / "a.md").write_text("# One\n\nWords.\n")
    *reports, last = collect_messages(
        builds.build_target, {"target": {"kind": "book", "file": "a.md"}, "mode": "pages"}
    )
    assert last["result"]["files"]
    assert any(0 < it["progress"]["completed"] <= it["progress"]["total"] for it in reports)


def test_fill_ratio_grows_with_text_and_exceeds_one_before_overflow(tmp_path, builds):
    replies = []
    for word_count in (2, 4, 10, 80):
        (tmp_path / "bells.yaml").write_text(
            f"title: A\nfeatures: B\ncurse: {{adversary: {'Formidable ' * word_count}}}"
        )
        replies.append(build_target(builds, EXPEDITION))
    ratios = [reply["fillRatios"]["curse.adversary"] for reply in replies]
    assert ratios[0] < ratios[1] < 1 < ratios[2] < ratios[3]
    assert [[it["field"] for it in reply["diagnostics"]] for reply in replies] == [[], [], [], ["curse.adversary"]]
