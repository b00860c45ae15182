"""The HTTP server: access control, confinement and start-up."""

import json
import os
import socket
from http.client import HTTPConnection

import pytest
from PIL import Image

from printkit.studio.uploads import MAX_UPLOAD_BYTES


def send_request(studio, path, body=None, headers=None, prefix=None):
    connection = HTTPConnection("127.0.0.1", studio.port)
    content = None if body is None else json.dumps(body)
    url = (f"/{studio.token}/" if prefix is None else prefix) + path
    connection.request("GET" if body is None else "POST", url, content, headers or {})
    response = connection.getresponse()
    response.text = response.read().decode(errors="replace")
    connection.close()
    return response


def test_requests_need_token_and_own_origin(start_studio):
    studio = start_studio()
    assert send_request(studio, "").status == 200
    assert send_request(studio, "workspace", {}, {"Origin": f"http://127.0.0.1:{studio.port}"}).status == 200
    for prefix in ("/", "/wrong/", f"/{studio.token[:-1]}/", f"/{studio.token}x/"):
        assert send_request(studio, "", prefix=prefix).status == 403
        assert send_request(studio, "workspace", {}, prefix=prefix).status == 403
    for headers in ({"Host": f"studio.invalid:{studio.port}"}, {"Origin": "http://studio.invalid"}, {"Origin": "null"}):
        assert send_request(studio, "workspace", {}, headers).status == 403
    assert send_request(studio, "upload", {}, {"Content-Length": str(MAX_UPLOAD_BYTES + 1)}).status == 413
    for body in ([], {"target": 3}, {"target": {"kind": "book"}, "mode": "other"}):
        assert send_request(studio, "build", body).status == 400
    assert start_studio().token != studio.token


def test_paths_are_confined_to_workspace(start_studio, tmp_path):
    (root := tmp_path / "root").mkdir()
    (tmp_path / ".git").mkdir()
    (secret := tmp_path / "secret.md").write_text("Hidden words")
    (root / "link.md").symlink_to(secret)
    (root / "up").symlink_to(tmp_path)
    (root / "book.md").write_text("# Book\n\n![A map](../secret.png)\n")
    Image.new("RGB", (9, 9)).save(tmp_path / "secret.png")
    studio = start_studio(root)
    for file in ("../secret.md", str(secret), "link.md", "up/secret.md", "up/new.md", "upload:../secret.md"):
        body = {"target": {"kind": "book", "file": file}, "file": file, "mode": "pages", "base": "", "content": "x"}
        for path in ("open", "build", "offers", "import", "book", "create", "file/sync", "file/settings"):
            assert "path-outside-root" in send_request(studio, path, body).text
        assert "path-outside-root" in send_request(studio, f"thumbnail?file={file}").text
    book = {"target": {"kind": "book", "file": "book.md"}, "mode": "pages"}
    for body in (book, book | {"options": {"theme": "../a.yaml"}}, book | {"target": {"kind": "pack", "game": "./.."}}):
        assert "path-outside-root" in send_request(studio, "build", body).text
    assert "path-outside-root" in send_request(studio, "attach?beside=../secret.md&name=a.png", {}).text
    assert "invalid-value" in send_request(studio, "upload?drop=1&name=../../a.md", {}).text
    assert (
        "unsupported-format" in send_request(studio, "file/sync", {"file": "run.sh", "base": "", "content": "x"}).text
    )
    assert "unsupported-format" in send_request(studio, "attach?beside=a.yaml&name=run.sh", {}).text
    assert send_request(studio, "fonts/../pyproject.toml").status == 404
    assert secret.read_text() == "Hidden words"
    assert sorted(path.name for path in root.iterdir()) == ["book.md", "link.md", "up"]


def test_media_types_ignore_system_table(start_studio, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import mimetypes\nmimetypes.add_type('text/plain', '.js')\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    assert send_request(start_studio(), "main.js").getheader("Content-Type").startswith("text/javascript")


def test_busy_port_is_reported(printkit):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        stderr = printkit("studio", "--no-open", "--port", port, status=1).stderr
    assert f"Port {port} is busy" in stderr


@pytest.mark.parametrize(("path", "cause"), [("missing.yaml", "no file"), ("missing", "missing")])
def test_missing_path_is_reported(printkit, path, cause):
    assert cause in printkit("studio", "--no-open", "--port", 0, path, status=1).stderr
