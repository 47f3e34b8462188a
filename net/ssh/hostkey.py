"""The key by which guests know this host again."""

from pathlib import Path

import asyncssh

from net.errors import NetError
from net.files import write_private


def load_host_key(folder: Path) -> tuple[asyncssh.SSHKey, str | None]:
    """Read the key, making it on first use. If it cannot be kept, say so and make one for this run."""
    path = folder / "ssh_host_key"
    try:
        if not path.exists():
            write_private(path, _new_key().export_private_key(), replace=False)
        return asyncssh.import_private_key(path.read_bytes()), None
    except ValueError as error:
        raise NetError(
            "bad_host_key",
            f"The SSH key {path} is damaged. Put back a copy, or delete it to get a new one, about which "
            "ssh will warn returning guests.",
        ) from error
    except OSError as error:
        return _new_key(), (
            f"{path} cannot be used ({error.strerror}), so ssh will warn returning guests of a new key. "
            "Check the folder and the free space."
        )


def _new_key() -> asyncssh.SSHKey:
    return asyncssh.generate_private_key("ssh-ed25519")
