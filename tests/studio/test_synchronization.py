"""Edits, external saves, reloads, second tabs and restarts, through the routes that the page calls."""

import random
import re
from copy import deepcopy
from itertools import count

import pytest
import yaml

from printkit.studio.editing import history

RECORD = """\
# For Thursday.
title: The Bell Garden
secrit: misspelled key
introduction: Hush.
features: Terraces.
relationships:
  - {from: curse, word: Fears, to: truth}
"""
BOOK = "# One\n\nFirst.\n\n# Two\n\nSecond.\n"


@pytest.fixture
def record(tmp_path):
    (path := tmp_path / "bells.yaml").write_text(RECORD)
    return path


@pytest.fixture
def book(tmp_path):
    (path := tmp_path / "book.md").write_text(BOOK)
    return path


def list_version_texts(editor):
    routes, texts, before_id = editor.get_routes(), [], None
    while versions := routes.list_versions(editor.context | {"beforeId": before_id})["versions"]:
        texts += [routes.compare_version(editor.context | {"id": it["id"]})["text"] for it in versions]
        before_id = versions[-1]["id"]
    return texts


@pytest.mark.parametrize("interruption", ["none", "reload", "text", "restart"])
def test_repeated_stale_saves_keep_both_sides(server, record, interruption):
    editor = server.open_editor(record.name)
    editor.synchronize(editor.content | {"features": "Typed words."})
    for byline in ("A. Ringer", "B. Ringer"):
        if interruption == "restart":
            server.restart()
        record.write_text(f"{RECORD}byline: {byline}\n")
        editor.synchronize() if interruption == "none" else editor.reload(as_text=interruption == "text")
        assert record.read_text() == f"{RECORD}byline: {byline}\n".replace("Terraces.", "Typed words.")
        assert (editor.conflicts, editor.state["wasRestored"]) == ([], True)
    editor.run_command("undo_change")
    assert record.read_text() == f"{RECORD}byline: B. Ringer\n"


def test_stale_save_after_keeping_ours_asks_again(server, record):
    editor = server.open_editor(record.name)
    editor.synchronize(editor.content | {"title": "Mine"})
    for _ in range(2):
        record.write_text(RECORD.replace("The Bell Garden", "Theirs"))
        editor.synchronize()
        (conflict,) = editor.conflicts
        assert {("removed", "Theirs"), ("added", "Mine")} <= set(conflict["diff"])
        assert editor.content["title"] == "Mine"
        editor.resolve_conflicts("ours")
        assert record.read_text() == RECORD.replace("The Bell Garden", "Mine")


def test_conflict_survives_reload_and_restart(server, record):
    first, second = server.open_editor(record.name), server.open_editor(record.name)
    first.synchronize(first.content | {"title": "First"})
    second.synchronize(second.content | {"title": "Second", "byline": "Me"})
    server.restart()
    reopened = server.open_editor(record.name)
    assert [conflict["fieldPath"] for conflict in reopened.conflicts] == [("title",)]
    reopened.resolve_conflicts("theirs")
    second.synchronize()
    assert (second.content["title"], second.content["byline"], second.conflicts) == ("First", "Me", [])


def test_outdated_answer_is_ignored(server, record):
    first, second = server.open_editor(record.name), server.open_editor(record.name)
    first.synchronize(first.content | {"title": "First"})
    second.synchronize(second.content | {"title": "Second"})
    first.synchronize(first.content | {"title": "Unseen"})
    second.resolve_conflicts("ours")
    assert "Unseen" in record.read_text()
    assert len(second.conflicts) == 1


def test_external_changes_on_top_of_saved_edit_are_accepted(server, book, record):
    editor = server.open_editor(book.name)
    editor.synchronize(BOOK + "Typed here.\n")
    book.write_text(expected := BOOK.replace("First.\n", "") + "Typed here.\n\n# Three\n\nThird.\n")
    editor.synchronize()
    assert (editor.content, book.read_text(), editor.conflicts) == (expected, expected, [])

    form = server.open_editor(record.name)
    form.synchronize(form.content | {"relationships": [*form.content["relationships"], {"word": "Owes"}]})
    record.write_text(record.read_text() + "  - {word: Envies}\n")
    form.synchronize()
    assert ([row["word"] for row in form.content["relationships"]], form.conflicts) == (["Fears", "Owes", "Envies"], [])


def test_editor_that_reloaded_midway_does_not_drop_later_words(server, book):
    editor = server.open_editor(book.name)
    editor.synchronize(BOOK + "one two three\n")
    loaded = book.read_text()
    editor.synchronize(BOOK + "one two three four\n")
    book.write_text(loaded.replace("First", "Changed"))
    editor.synchronize()
    assert book.read_text() == BOOK.replace("First", "Changed") + "one two three four\n"


@pytest.mark.parametrize("text", [BOOK, ""])
def test_revert_or_truncation_is_not_overwritten_unasked(server, book, text):
    editor = server.open_editor(book.name)
    editor.synchronize(BOOK + "Typed.\n")
    book.write_text(text)
    editor.synchronize()
    assert (book.read_text(), len(editor.conflicts)) == (text, 1)


def test_copy_keeps_comments_and_unknown_keys(server, record):
    editor = server.open_editor(record.name)
    record.write_text(theirs := RECORD.replace("The Bell Garden", "Theirs"))
    editor.synchronize(editor.content | {"title": "Mine"})
    draft_id = editor.state["pending"][0]["id"]
    replies = [editor.run_command("discard_draft", id=draft_id, saveCopy=True) for _ in range(2)]
    assert [reply["file"] for reply in replies] == ["bells-copy.yaml", None]
    assert record.with_name("bells-copy.yaml").read_text() == RECORD.replace("The Bell Garden", "Mine")
    assert record.read_text() == theirs


def test_undo_and_redo_survive_restart(server, book):
    editor = server.open_editor(book.name)
    texts = [BOOK, BOOK + "Added.\n", "# Two\n\nSecond.\nAdded.\n"]
    for text in texts[1:]:
        editor.synchronize(text)
    for command, index in [("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2), ("undo", 1)]:
        server.restart()
        server.open_editor(book.name).run_command(f"{command}_change")
        assert book.read_text() == texts[index]


def test_deleted_file_is_written_again_only_on_request(server, book):
    editor = server.open_editor(book.name)
    book.unlink()
    editor.synchronize(BOOK + "Typed.\n")
    assert (editor.state["isMissing"], book.exists()) == (True, False)
    editor.run_command("restore_version", id=editor.state["headId"])
    assert book.read_text() == BOOK + "Typed.\n"


def test_save_preserves_line_endings_and_permissions(server, book):
    book.write_bytes(b"One\r\nTwo\r\n")
    book.chmod(0o600)
    mode = book.stat().st_mode
    server.open_editor(book.name).synchronize("One\nTwö\n")
    assert (book.read_bytes(), book.stat().st_mode) == ("One\r\nTwö\r\n".encode(), mode)


def test_history_coalesces_keystrokes_and_is_bounded(server, book, monkeypatch):
    monkeypatch.setattr(history, "_COALESCE_SECONDS", 3600)
    editor = server.open_editor(book.name)
    for length in [*range(1, 9), *range(7, -1, -1)]:
        editor.synchronize(BOOK + "keystroke"[:length])
    assert list_version_texts(editor) == [BOOK, BOOK + "keystrok", BOOK]
    monkeypatch.setattr(history, "MAX_VERSIONS_PER_FILE", 10)
    for letter in "abcdefghijklmnopqrst":
        editor.synchronize(letter)
    assert list_version_texts(editor) == list("tsrqponmlk")
    monkeypatch.setattr(history, "MAX_HISTORY_BYTES", 30)
    editor.synchronize("u")
    assert list_version_texts(editor) == list("uts")


def test_typing_at_another_position_is_undone_separately(server, book, monkeypatch):
    monkeypatch.setattr(history, "_COALESCE_SECONDS", 3600)
    editor = server.open_editor(book.name)
    for text in (BOOK + "e", BOOK + "end", "s" + BOOK + "end", "start" + BOOK + "end"):
        editor.synchronize(text)
    editor.run_command("undo_change")
    assert book.read_text() == BOOK + "end"


def find_words(text):
    return set(re.findall(r"w\d+", str(text)))


class Simulation:
    """Two tabs and a text editor that work on `path`. Every typed word is unique."""

    def __init__(self, server, path, seed):
        self.server, self.path, self.random = server, path, random.Random(seed)
        self.tabs = [server.open_editor(path.name) for _ in range(2)]
        self.editor_buffer = path.read_text()
        self.words = (f"w{number}" for number in count())
        self.typed_words, self.released_words = set(), set()  # released: deleted by someone, or given up in an answer
        self.tab_words, self.unobserved_words = set(), set()

    def edit_value(self, value):
        """Add a word to `value`, or replace all its words."""
        self.typed_words.add(word := next(self.words))
        if self.random.random() < 0.3:
            self.released_words |= find_words(value)
            return word
        return f"{value} {word}".strip()

    def edit_text(self, text):
        lines = text.split("\n")
        if self.path.suffix == ".yaml":
            values = self.edit_form(yaml.safe_load(text))
            return yaml.safe_dump(values, sort_keys=False, width=10_000)
        index = self.random.randrange(len(lines))
        if self.random.random() < 0.4:
            lines.insert(index, "")
        lines[index] = self.edit_value(lines[index])
        return "\n".join(lines)

    def edit_form(self, values):
        values, key = deepcopy(values), self.random.choice(["title", "introduction", "features", "relationships"])
        if key != "relationships":
            values[key] = self.edit_value(values[key])
        elif self.random.random() < 0.5:
            values[key].insert(self.random.randint(0, len(values[key])), {"word": self.edit_value("")})
        else:
            row = self.random.choice(values[key])
            row["word"] = self.edit_value(row["word"])
        return values

    def type_in_tab(self, tab):
        tab.synchronize((self.edit_text if isinstance(tab.content, str) else self.edit_form)(tab.content))
        self.tab_words |= find_words(tab.content)

    def save_from_editor(self, tab):
        self.editor_buffer = self.edit_text(previous := self.editor_buffer)
        if self.path.read_text() == previous:  # a word that came and went between two requests cannot be recorded
            self.unobserved_words |= find_words(previous) - find_words(self.editor_buffer) - self.tab_words
        self.path.write_text(self.editor_buffer)
        if self.random.random() < 0.5:
            tab.synchronize()

    def reload_editor(self, _tab):
        self.editor_buffer = self.path.read_text()

    def reload_tab(self, tab):
        tab.reload()

    def restart_server(self, _tab):
        self.server.restart()

    def answer_question(self, tab):
        tab.synchronize()
        if tab.state["pending"]:
            resolution = self.random.choice(["ours", "theirs"])
            for conflict in tab.state["pending"][0]["conflicts"]:
                given_up = "removed" if resolution == "ours" else "added"
                self.released_words |= find_words([text for kind, text in conflict["diff"] if kind == given_up])
            tab.resolve_conflicts(resolution)

    def run_step(self):
        weights = {
            self.type_in_tab: 8,
            self.save_from_editor: 3,
            self.reload_editor: 2,
            self.reload_tab: 2,
            self.restart_server: 0.3,
            self.answer_question: 4,
        }
        (action,) = self.random.choices(list(weights), list(weights.values()))
        action(self.random.choice(self.tabs))


def run_simulation(server, path, seed, step_count):
    simulation = Simulation(server, path, seed)
    for _ in range(step_count):
        simulation.run_step()
    observer = server.open_editor(path.name)
    for _ in range(step_count):
        if not observer.state["pending"]:
            break
        simulation.answer_question(observer)
    assert observer.state["pending"] == []
    assert simulation.typed_words - simulation.released_words <= find_words(path.read_text())
    return simulation.typed_words - simulation.unobserved_words, find_words(list_version_texts(observer))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("fixture", ["book", "record"])
def test_no_word_leaves_the_file_unasked_and_all_are_in_history(server, request, fixture, seed):
    typed_words, recorded_words = run_simulation(server, request.getfixturevalue(fixture), seed, 40)
    assert len(typed_words) > 10
    assert typed_words <= recorded_words
