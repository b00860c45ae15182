"""Times whole processes."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

# A child's peak memory is never reported below its parent's, so a small process launches the command.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - start, usage.ru_maxrss, usage.ru_utime + usage.ru_stime)
sys.exit(status != 0)
"""
_MAXRSS_KILOBYTES = 1 / 1024 if sys.platform == "darwin" else 1
_BUILD_FINISHED = re.compile("compiled (successfully|with warnings)|Wrote ")


class Measurement(NamedTuple):
    """The wall time of a run, the peak memory of its largest process, the size of out.pdf, and the CPU time."""

    seconds: float
    megabytes: float = 0
    file_size: int = 0
    cpu_seconds: float = 0

    def __str__(self) -> str:
        memory = f", {self.megabytes:,.0f} MB" if self.megabytes else ""
        cpu_time = f" ({self.cpu_seconds:.2f} s)" if self.cpu_seconds else ""
        return f"{self.seconds:.2f} s{cpu_time}{memory}" + (
            f", {self.file_size / 1000:,.0f} kB" if self.file_size else ""
        )


def _create_environment(directory: Path) -> dict[str, str]:
    """Python caches bytecode, as it does for a user. The disk cache and printer profile are the job's own."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    overrides = {"PRINTKIT_CONFIG": str(directory / "config"), "PRINTKIT_CACHE": str(directory / ".cache")}
    return environment | overrides | {"NO_COLOR": "1"}


def measure_run(command: list[str], directory: Path) -> Measurement:
    """Run `command` once in `directory`."""
    (output := directory / "out.pdf").unlink(missing_ok=True)
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    result = subprocess.run(launcher, cwd=directory, env=_create_environment(directory), capture_output=True, text=True)
    if result.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{result.stderr[-2000:]}")
    seconds, peak, cpu_seconds = map(float, result.stdout.split()[-3:])
    return Measurement(
        seconds, peak * _MAXRSS_KILOBYTES / 1024, output.stat().st_size if output.exists() else 0, cpu_seconds
    )


def measure_rebuilds(command: list[str], directory: Path, edit: Callable[[int], None], count: int) -> list[Measurement]:
    """Start the watcher `command` in `directory`, and time `count` rebuilds, each from the end of `edit(index)`."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=directory, env=_create_environment(directory), text=True, **pipes) as watcher:

        def wait_for_build() -> None:
            if not any(map(_BUILD_FINISHED.search, watcher.stdout)):
                raise SystemExit(f"{' '.join(command)} stopped.")

        try:
            wait_for_build()
            measurements = []
            for index in range(count):
                time.sleep(1.5)
                edit(index)
                start_time = time.perf_counter()
                wait_for_build()
                measurements.append(Measurement(time.perf_counter() - start_time))
        finally:
            watcher.kill()
    return measurements
