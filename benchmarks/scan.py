"""First and repeated runs over a generated vault, as whole processes with no model."""

import argparse
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import STEWARD, Measured, figure, measure
from benchmarks.synthetic import write_vault

FIRST_RUN_SECONDS = {1_000: 4, 10_000: 30}


def first_and_second_run(notes: int) -> tuple[Measured, Measured]:
    with TemporaryDirectory() as folder:
        vault, steward = Path(folder, "vault"), [STEWARD, "--home", str(Path(folder, "home"))]
        write_vault(vault, notes, datetime.now(UTC).date())
        figure(f"{notes:,} notes: size", sum(file.stat().st_size for file in vault.rglob("*.md")) / 1e6, "MB")
        subprocess.run([*steward, "init", str(vault)], stdin=subprocess.DEVNULL, capture_output=True, check=True)
        return measure(*steward, "run"), measure(*steward, "run")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=list(FIRST_RUN_SECONDS), help="numbers of notes")
    seconds = {}
    for notes in parser.parse_args().sizes:
        first, second = first_and_second_run(notes)
        seconds[notes] = first.seconds
        figure(f"{notes:,} notes: first run", first.seconds, "s", most=FIRST_RUN_SECONDS.get(notes))
        figure(f"{notes:,} notes: first run, CPU", first.cpu_seconds, "s")
        figure(f"{notes:,} notes: first run, peak memory", first.megabytes, "MB", most=250)
        figure(f"{notes:,} notes: unchanged run", second.seconds, "s", most=2)
        figure(f"{notes:,} notes: unchanged run, CPU", second.cpu_seconds, "s")
    for notes in (notes for notes in seconds if notes * 10 in seconds):
        figure(f"{notes * 10:,} notes against {notes:,}", seconds[notes * 10] / seconds[notes], "times", most=12)


if __name__ == "__main__":
    main()
