"""The size of a base install, and `--help` beside that of `llm`. Run it where `llm` is installed too."""

import subprocess
import sys
import venv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import figure, measure

ROOT = Path(__file__).parent.parent
RUNS = 15


def help_seconds(command: Path) -> float:
    measure(command, "--help")
    return median(measure(command, "--help").seconds for _ in range(RUNS))


def main() -> None:
    with TemporaryDirectory() as folder:
        venv.create(folder, with_pip=False)
        install = ["install", "--quiet", "--no-compile", "-c", ROOT / "constraints.txt", ROOT]
        subprocess.run([sys.executable, "-m", "pip", "--python", f"{folder}/bin/python", *install], check=True)
        size = sum(file.stat().st_size for file in Path(folder, "lib").rglob("*") if file.is_file())
        figure("Base install, without bytecode", size / 1e6, "MB", most=100)
        ours, theirs = help_seconds(Path(folder, "bin", "steward")), help_seconds(Path(sys.executable).with_name("llm"))
    figure("steward --help", 1000 * ours, "ms")
    figure("llm --help", 1000 * theirs, "ms")
    figure("  ratio", ours / theirs, most=0.25)


if __name__ == "__main__":
    main()
