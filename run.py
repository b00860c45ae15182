"""Installs printkit in .venv, on a machine that has only Python, and runs it.

python run.py build          any printkit command, with its options
python run.py test           the tests; further arguments go to pytest
"""

import compileall
import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install_dependencies(extras: str) -> None:
    """Install printkit with `extras`, unless the same dependencies are already installed for this directory."""
    expected_hash = sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    marker = ENVIRONMENT / f"installed{extras}"
    if PYTHON.exists() and marker.exists() and marker.read_text() == expected_hash:
        return
    print(f"Setting up in {ENVIRONMENT}. This takes a minute, once.", flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not create {ENVIRONMENT}: {error}\nOn Debian or Ubuntu, install python3-venv first.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT):
        sys.exit("The libraries could not be installed. Check your connection, and try again.")
    compileall.compile_dir(ROOT / "printkit", quiet=1)  # as pip does for what it copies
    marker.write_text(expected_hash)


def main(arguments: list[str]) -> int:
    """Run the command or the tests that `arguments` name, and return the exit status."""
    if sys.version_info < (3, 15):  # noqa: UP036 (this file is run by whatever Python the user has)
        sys.exit("printkit needs Python 3.15 or later.")
    if arguments[:1] == ["test"]:
        install_dependencies("[test]")
        return subprocess.call(
            [str(PYTHON), "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal", *arguments[1:]], cwd=ROOT
        )
    install_dependencies("")
    return subprocess.call([str(PYTHON), "-m", "printkit", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
