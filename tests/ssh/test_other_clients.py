"""Dropbear, PuTTY and paramiko get a seat too, with a key and without."""

import contextlib
import shutil
import subprocess

import paramiko
import pytest

from tests.support.terminal import ENTER, Terminal
from tests.support.tools import require


def dbclient(invite, folder, with_key):
    key = folder / "dropbear_key"
    if with_key and not key.exists():
        subprocess.run(["dropbearkey", "-t", "ed25519", "-f", key], check=True, capture_output=True)
    return ["dbclient", "-y", "-y", *["-i", key] * with_key, "-p", invite["ssh_port"], "bob@127.0.0.1"]


def plink(invite, folder, with_key):
    key = folder / "key.ppk"
    if with_key and not key.exists():
        subprocess.run(["puttygen", "-t", "ed25519", "-o", key, "--new-passphrase", "/dev/null"], check=True)
    options = [
        "-no-antispoof",
        "-noagent",
        "-hostkey",
        invite["ssh_fingerprint"],
        *["-i", key] * with_key,
    ]
    return ["plink", "-t", *options, "-P", invite["ssh_port"], "bob@127.0.0.1"]


@pytest.mark.parametrize("with_key", [False, True], ids=["no key", "key"])
@pytest.mark.parametrize("client", [dbclient, plink])
def test_a_client_plays(evening, client, with_key):
    require(shutil.which(client.__name__), f"needs {client.__name__}")
    evening.serve()
    ann = evening.join("ann")
    invite = next(message["invite"] for message in ann.seen if message["type"] == "table")
    command = client(invite, evening.folder, with_key)
    bob = evening.keep(Terminal(command, env={"HOME": evening.folder, "SSH_AUTH_SOCK": None}))
    bob.wait_for("On the menu")
    assert (b"your rejoin code" in bob.output) != with_key
    bob.send("/hello" + ENTER)
    ann.expect("chat", name="bob", text="hello")


@pytest.mark.parametrize("with_key", [False, True], ids=["no key", "key"])
def test_paramiko_plays(evening, with_key):
    host = evening.serve()
    ann = evening.join("ann")
    with contextlib.closing(paramiko.Transport(("127.0.0.1", host.ssh_port))) as transport:
        transport.start_client()
        if with_key:
            transport.auth_publickey("bob+plain", paramiko.ECDSAKey.generate())
        else:
            transport.auth_none("bob+plain")
        channel = transport.open_session()
        channel.settimeout(40)
        channel.get_pty()
        channel.invoke_shell()
        ann.expect("notice", code="joined")
        channel.send(b"invite\rsay hello\rquit\r")
        ann.expect("chat", name="bob", text="hello")
        heard = channel.makefile().read()
    assert (b"rejoin code" in heard) != with_key
    assert heard.endswith(b"You left the table.\r\n")
