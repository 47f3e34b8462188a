"""A guest gets the game and nothing else."""

import asyncio

import pytest

from net.guests import limits
from net.ssh import connection


@pytest.mark.parametrize("flags", [(), ("-t",)])
async def test_a_command_is_refused(house, tmp_path, flags):
    bob = await house.call("bob", *flags, run=["touch", str(tmp_path / "proof")])
    assert await bob.status() == 1
    assert "it runs no commands" in bob.text
    assert not (tmp_path / "proof").exists()
    assert house.guests == []


async def test_a_session_without_a_terminal_is_refused(house):
    await (await house.call("bob", "-T")).sees("Kitchen needs a terminal")
    assert house.guests == []


@pytest.mark.parametrize(
    ("program", "refusal"),
    [(["scp"], "subsystem request failed"), (["scp", "-O"], "it runs no commands")],
    ids=["sftp", "scp"],
)
async def test_no_file_can_be_fetched(house, tmp_path, program, refusal):
    source = f"bob@127.0.0.1:{house.keys}/ssh_host_key"
    copy = await house.run([*program, *house.ssh.options(house.port), source, str(tmp_path / "copy")])
    assert await copy.status() != 0
    assert refusal in copy.text
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize(
    ("flags", "refusal"),
    [
        ("-W 127.0.0.1:{port}", "it forwards nothing"),
        ("-N -R 127.0.0.1:0:127.0.0.1:{port}", "remote port forwarding failed"),
        ("-N -R {folder}/socket:127.0.0.1:{port}", "remote port forwarding failed"),
    ],
)
async def test_nothing_is_forwarded(house, tmp_path_factory, flags, refusal):
    flags = flags.format(port=house.port, folder=tmp_path_factory.mktemp("s")).split()
    bob = await house.call("bob", "-oExitOnForwardFailure=yes", *flags)
    assert await bob.status() == 255
    assert refusal in bob.text


async def test_no_socket_of_the_host_can_be_reached(house, tmp_path_factory):
    folder = tmp_path_factory.mktemp("s")
    reached = []
    async with await asyncio.start_unix_server(lambda *ends: reached.append(ends), folder / "theirs"):
        bob = await house.call("bob", "-L", f"{folder}/ours:{folder}/theirs")
        await bob.seated()
        _, writer = await asyncio.open_unix_connection(folder / "ours")
        await bob.sees("open failed")
        writer.close()
    assert not reached


async def test_neither_an_agent_nor_a_display_is_forwarded(house, tmp_path_factory):
    socket = tmp_path_factory.mktemp("s") / "agent"
    await house.run(["ssh-agent", "-D", "-a", str(socket)])
    await house.until(socket.exists)
    flags = ["-v", "-A", f"-oIdentityAgent={socket}", "-Y", "-oXAuthLocation=/bin/true"]
    bob = await house.call("bob", *flags, env={"DISPLAY": f"{socket}:0"})
    await bob.seated()
    assert "Requesting authentication agent forwarding" in bob.text
    assert "X11 forwarding request failed" in bob.text
    (only,) = house.door._connections
    assert only.get_agent_path() is None


async def test_a_connection_gets_one_channel(house, tmp_path_factory):
    shared = ["-S", str(tmp_path_factory.mktemp("s") / "control")]
    await (await house.call("bob", "-M", *shared)).seated()
    second = await house.call("bob", *shared, "-oProxyCommand=false")
    await second.sees("Session open refused by peer")
    assert len(house.guests) == 1


async def test_a_login_that_never_starts_a_session_is_ended(house, monkeypatch):
    monkeypatch.setattr(limits, "LOGIN_TIME", 0.5)
    reader, writer = await asyncio.open_connection("127.0.0.1", house.port)
    await (await house.call("bob", "-N")).sees("Logging in took over 0.5 s")
    assert b"Logging in took over" in await reader.read()
    writer.close()


@pytest.mark.parametrize("limit", ["MAX_CONNECTIONS", "MAX_CONNECTIONS_PER_ADDRESS"])
async def test_connections_are_limited(house, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    reader, writer = await asyncio.open_connection("127.0.0.1", house.port)
    assert await reader.readline() == b"SSH-2.0-Kitchen\r\n"
    await (await house.call()).sees("Too many people are connecting")
    monkeypatch.setattr(connection, "MAX_BEING_REFUSED", 0)
    cut_off = await house.call()
    assert await cut_off.status() == 255
    assert "Too many" not in cut_off.text
    writer.write(b"\xff not ssh\n")
    await reader.read()
    writer.close()
    await (await house.call()).seated()
