"""The real OpenSSH client, kept away from the account's own settings, keys and agent."""

import shutil
import subprocess
from pathlib import Path

from tests.support.tools import require


class OpenSSH:
    def __init__(self, folder):
        require(shutil.which("ssh") and shutil.which("ssh-keygen"), "needs the OpenSSH client")
        self.folder = folder
        folder.mkdir(exist_ok=True)

    def key(self, name):
        path = self.folder / name
        if not path.with_suffix(".pub").exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return path

    def fingerprint(self, name):
        return subprocess.check_output(["ssh-keygen", "-lf", self.key(name)], text=True).split()[1]

    def options(self, port, key=None):
        settings = {
            "Port": port,
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": "/dev/null",
            "HostKeyAlias": "table",
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "IdentitiesOnly": "yes",
            "IdentityFile": self.key(key) if key else "none",
            "KexAlgorithms": "curve25519-sha256",  # the default costs ten times the CPU
        }
        return ["-F", "/dev/null", *(f"-o{name}={value}" for name, value in settings.items())]

    def command(self, port, user, *flags, key=None, run=()):
        return ["ssh", *flags, *self.options(port, key), "-l", user, "127.0.0.1", *run]


def is_running(pid):
    """A process that has ended counts as gone, even if nobody has collected its exit status."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
