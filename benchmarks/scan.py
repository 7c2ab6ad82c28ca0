"""First and repeated runs over a generated vault, as whole processes with no model."""

import subprocess
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import STEWARD, Measured, figure, measure
from benchmarks.synthetic import write_vault

FIRST_RUN_SECONDS = {1_000: 4, 10_000: 30}


def first_and_second_run(notes: int, *, marked_up: bool) -> tuple[Measured, Measured]:
    with TemporaryDirectory() as folder:
        vault, steward = Path(folder, "vault"), [STEWARD, "--home", str(Path(folder, "home"))]
        write_vault(vault, notes, datetime.now(UTC).date(), marked_up=marked_up)
        size = sum(file.stat().st_size for file in vault.rglob("*.md"))
        figure(f"{notes:,} notes, {'marked up' if marked_up else 'prose'}", size / 1e6, "MB")
        subprocess.run([*steward, "init", str(vault)], stdin=subprocess.DEVNULL, capture_output=True, check=True)
        return measure(*steward, "run"), measure(*steward, "run")


def main() -> None:
    for marked_up in (False, True):
        seconds = []
        for notes, most in FIRST_RUN_SECONDS.items():
            first, second = first_and_second_run(notes, marked_up=marked_up)
            seconds.append(first.seconds)
            figure("  first run", first.seconds, "s", most=most)
            figure("  first run, CPU of both processes", first.cpu_seconds, "s")
            figure("  first run, peak memory of the larger process", first.megabytes, "MB", most=250)
            figure("  unchanged run", second.seconds, "s", most=2)
        figure("  first run against that of a tenth of the notes", seconds[1] / seconds[0], "times", most=12)


if __name__ == "__main__":
    main()
