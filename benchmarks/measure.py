"""Timing whole processes, and printing a figure beside its target."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

STEWARD = str(Path(sys.executable).with_name("steward"))


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(*command: object) -> Measured:
    """Run a command to its end. Raises if it fails."""
    began = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Measured(time.perf_counter() - began, used.ru_utime + used.ru_stime, peak / 1e6)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def figure(name: str, value: float, unit: str = "", *, most: float | None = None, least: float | None = None) -> None:
    missed = (most is not None and value > most) or (least is not None and value < least)
    target = f"at most {most:g}" if most is not None else f"at least {least:g}" if least is not None else ""
    shown = f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
    print(f"{name:<62}{shown:>10} {unit:<7}{target}{'  MISSED' if missed else ''}".rstrip(), flush=True)
