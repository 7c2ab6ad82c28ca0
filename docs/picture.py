"""Draws the READMEs' terminal pictures from what the commands really print on the demo."""

import io
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

STEWARD = [sys.executable, "-m", "assistant"]
SCENES = {
    "en": ["goals", "plan", "tasks done 'undo command'", "goals"],
    "zh": ["goals", "plan", "tasks done 支付回调验签", "goals"],
}


def draw(language: str, folder: str) -> None:
    subprocess.run([*STEWARD, "demo", folder, "--language", language], check=True, capture_output=True)
    console = Console(record=True, width=100, file=io.StringIO(), highlight=False)
    for command in SCENES[language]:
        environment = os.environ | {"STEWARD_HOME": f"{folder}/home"}
        printed = subprocess.check_output([*STEWARD, *shlex.split(command)], env=environment, encoding="utf-8")
        console.print(Text(f"$ steward {command}", "bold cyan"))
        console.print(Text(printed))
    picture = console.export_svg(title="steward", theme=MONOKAI, unique_id="steward")
    # The template fetches a font from the web; any monospace font will do.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.S)
    # It also counts a Chinese character as one cell wide, which squeezes the line.
    picture = re.sub(r' textLength="[\d.]+"', "", picture)
    Path(__file__).with_name(f"terminal-{language}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    for language in SCENES:
        with TemporaryDirectory() as folder:
            draw(language, folder)
