"""Starting the daemon at login."""

import os
import plistlib
import shlex
import sys
from pathlib import Path

from platformdirs import user_config_path

from assistant.errors import StewardError
from assistant.text.language import say

NAME = "learning-steward"
_UNIT = """[Unit]
Description=Learning Steward

[Service]
ExecStart={command}
Restart=on-failure
RestartSec=60
KillMode=mixed

[Install]
WantedBy=default.target
"""


def _for_systemd(word: str) -> str:
    for sign, escaped in (("\\", "\\\\"), ('"', '\\"'), ("%", "%%"), ("$", "$$"), ("\n", "\\n")):
        word = word.replace(sign, escaped)
    return f'"{word}"'


def install_service(home: Path, platform: str = sys.platform) -> str:
    """Write the unit or the agent, and say how to start it."""
    command = [sys.executable, "-P", "-m", "assistant", "--home", str(home), "daemon"]
    if platform == "darwin":
        file = Path.home() / "Library" / "LaunchAgents" / f"{NAME}.plist"
        agent = {
            "Label": NAME,
            "ProgramArguments": command,
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            # Without this, a launchd job cannot read a note that macOS has left in iCloud to save space.
            "MaterializeDatalessFiles": True,
        }
        content, start = plistlib.dumps(agent), f"launchctl load -w {shlex.quote(str(file))}"
    elif platform == "linux":
        file = user_config_path("systemd") / "user" / f"{NAME}.service"
        content = _UNIT.format(command=" ".join(map(_for_systemd, command))).encode()
        start = f"systemctl --user enable --now {NAME}\n  loginctl enable-linger   # {say('service_linger')}"
    else:
        raise StewardError(say("service_unknown"))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    variables = sorted(name for name in os.environ if name.startswith("STEWARD_") and name != "STEWARD_HOME")
    unseen = say("service_unseen", variables=", ".join(variables)) if variables else ""
    return say("service_written", file=file, start=start, unseen=unseen)
