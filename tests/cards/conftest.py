import pytest


@pytest.fixture
def run_cards(printkit, tmp_path):
    """Write `content` to the file `name`, and build out.pdf from it. The result has the PDF's path as `pdf`."""

    def write_and_build(content, *options, name="deck.csv", status=0):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        result = printkit("cards", name, "-o", "out.pdf", *options, status=status)
        result.pdf = tmp_path / "out.pdf"
        return result

    return write_and_build
