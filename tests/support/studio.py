"""Drivers for the studio: its process, its routes in this process, and its page."""

import json
import re
import signal
import subprocess
import sys
from base64 import b64decode, b64encode
from copy import deepcopy
from io import BytesIO
from uuid import uuid4

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from printkit.studio.streams import ReplyStream

_DROP_SCRIPT = """(element, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, type, content] of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(content), (it) => it.charCodeAt(0))], name, { type }));
    }
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


class StudioProcess:
    """`printkit studio` with `arguments`, running in `directory`."""

    def __init__(self, directory, arguments):
        command = [sys.executable, "-m", "printkit", "studio", "--no-open", "--port", "0", *map(str, arguments)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, cwd=directory, stdout=pipe, stderr=pipe, text=True)
        match = re.search(r"http://127\.0\.0\.1:(\d+)/(\S+)/", self.process.stdout.readline())
        assert match, self.process.communicate()[1]
        self.url, self.port, self.token = match[0], int(match[1]), match[2]

    def stop(self):
        if self.process.returncode is None:
            is_windows = sys.platform == "win32"
            self.process.send_signal(signal.SIGTERM if is_windows else signal.SIGINT)
            _, stderr = self.process.communicate(timeout=60)
            assert stderr == ""
            assert is_windows or self.process.returncode == 0


class EditorClient:
    """One tab's side of the synchronization protocol, for the file in the request `context`."""

    def __init__(self, get_routes, context):
        self.get_routes, self.context = get_routes, context
        self.reload()

    def reload(self, as_text=False):
        self.editor_id, self.base, self.as_text = uuid4().hex, None, as_text
        self.synchronize()

    def synchronize(self, content=None):
        body = self.context | {"editorId": self.editor_id, "base": self.base, "asText": self.as_text}
        self.state = self.get_routes().synchronize_file(body if content is None else body | {"content": content})
        self.base = self.state["base"]
        if content is not None:
            self.content = content
        if update := self.state.get("update"):
            self.base, self.content = update["base"], deepcopy(update["content"])

    def run_command(self, name, **parameters):
        reply = getattr(self.get_routes(), name)(self.context | parameters)
        self.synchronize()
        return reply

    @property
    def conflicts(self):
        return [conflict for draft in self.state["pending"] for conflict in draft["conflicts"]]

    def resolve_conflicts(self, resolution):
        draft = self.state["pending"][0]
        self.run_command("resolve_draft", id=draft["id"], resolutions=[resolution] * len(draft["conflicts"]))


def collect_messages(handler, body):
    """Return the messages that the streaming `handler` sends for `body`, each with its `payload`."""
    chunks = []
    handler(body, ReplyStream(chunks.append))
    ends = [8 + int.from_bytes(chunk[:4]) for chunk in chunks]
    return [json.loads(chunk[8:end]) | {"payload": chunk[end:]} for chunk, end in zip(chunks, ends, strict=True)]


def read_canvas(canvas):
    return Image.open(BytesIO(b64decode(canvas.evaluate("it => it.toDataURL()").partition(",")[2])))


def create_png(size, color="teal"):
    Image.new("RGB", size, color).save(buffer := BytesIO(), "PNG")
    return buffer.getvalue()


def download_file(page, label="Download PDF"):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value.path().read_bytes()


def extract_texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def get_page_image(page, label="Page 1"):
    return page.get_by_role("img", name=label, exact=True)


def expect_image_change(page, action, label="Page 1"):
    previous_id = get_page_image(page, label).get_attribute("data-image-id")
    action()
    expect(get_page_image(page, label)).not_to_have_attribute("data-image-id", previous_id)


def get_textbox(page, label, group=None):
    return (page.get_by_role("group", name=group) if group else page).get_by_role("textbox", name=label).first


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def set_option(page, label, value):
    page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Tab")


def drop_files(element, files, media_type=""):
    element.evaluate(_DROP_SCRIPT, [(name, media_type, b64encode(content).decode()) for name, content in files.items()])


def wait_until_saved(page, path, text):
    for _ in range(2000):
        if text in path.read_text(encoding="utf-8"):
            return
        page.wait_for_timeout(30)
    pytest.fail(f"{path.name} never contained {text!r}")
