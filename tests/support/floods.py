"""Guests who press on a limit of our own table on loopback, and a gauge of what that costs it in memory.

Each flood is a coroutine that takes the table's ports and runs until it is cancelled or cut off.
"""

import asyncio
import contextlib
import gzip
import socket
from itertools import count
from typing import NamedTuple

import aiohttp
import asyncssh
import psutil
from asyncssh.constants import MSG_IGNORE

from net import limits
from net.guests import limits as guest_limits
from tests.net import wire
from tests.support.page import Pages

MB = 1024 * 1024
KEYS_PER_SECOND = 60_000  # just inside the stated rate
INPUTS_PER_SECOND = 15  # from a page: with the longest lines, also just inside it
CUT_OFF = (OSError, EOFError, asyncssh.Error, aiohttp.ClientError)


class Ports(NamedTuple):
    game: int
    ssh: int
    web: int


@contextlib.asynccontextmanager
async def running(flood):
    task = asyncio.create_task(flood)
    try:
        yield
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task


async def growth(processes, flood, seconds):
    """The most that any of the processes grew during the flood, in MB. They must all survive it."""
    before = {process: _memory(process) for process in processes}
    most = 0
    async with running(flood):
        for _ in range(round(seconds * 10)):
            await asyncio.sleep(0.1)
            most = max(most, *(_memory(process) - before[process] for process in processes))
    return most


def _memory(process):
    assert process.status() != psutil.STATUS_ZOMBIE
    return process.memory_info().rss / MB


async def crowd(size, visit):
    """Many at once, from enough loopback addresses to stay inside the limit for each."""

    async def one(number):
        with contextlib.suppress(*CUT_OFF):
            await visit(f"127.0.0.{1 + number % 4}")

    async with asyncio.TaskGroup() as group:
        for number in range(size):
            group.create_task(one(number))


async def pour(writer, data):
    """Send the same bytes over and over, as fast as they are taken."""
    block = data * max(1, 16_000 // len(data))
    while not writer.is_closing():
        writer.write(block)
        await writer.drain()
        await asyncio.sleep(0.01)


@contextlib.asynccontextmanager
async def plain_connection(port, source):
    _, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=(source, 0))
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    writer.transport.pause_reading()
    try:
        yield writer
    finally:
        writer.transport.abort()


# The SSH door


class Screen(asyncssh.SSHClientSession):
    def __init__(self):
        self.seated = asyncio.Event()

    def data_received(self, data, datatype):
        if b"On the menu" in data or b"Seated" in data:
            self.seated.set()


@contextlib.asynccontextmanager
async def ssh_guest(ports, user="bob", size=(80, 24)):
    """Yields the channel of a guest who has sat down."""
    key = asyncssh.generate_private_key("ssh-ed25519")
    async with asyncssh.connect(
        "127.0.0.1",
        ports.ssh,
        username=user,
        client_keys=[key],
        known_hosts=None,
        agent_path=None,
        config=None,
    ) as connection:
        channel, screen = await connection.create_session(
            Screen, term_type="xterm", term_size=size, encoding=None, window=2**31
        )
        await screen.seated.wait()
        try:
            yield channel
        finally:
            connection.abort()


async def type_fast(channel, keys, first=b""):
    channel.write(first)
    while True:
        channel.write(keys * (KEYS_PER_SECOND // 10 // len(keys)))
        await asyncio.sleep(0.1)


async def never_finish_changing_keys(channel):
    connection = channel.get_connection()
    connection._send_kexinit()
    connection._transport.pause_reading()
    while True:
        connection.send_packet(MSG_IGNORE, bytes(4))  # a sign of life
        await asyncio.sleep(0.5)


async def ssh_endless_packets(ports):
    async def visit(source):
        async with plain_connection(ports.ssh, source) as writer:
            writer.write(b"SSH-2.0-test\r\n\x7f\xff\xff\xfc")
            await pour(writer, b"x")

    await crowd(guest_limits.MAX_CONNECTIONS + 20, visit)


# The game's port


def _padded(kind):
    return wire.frame({"type": kind, "padding": [[{}] * limits.TO_HOST.items] * 60})


async def _send_to_the_game(ports, size, data, *, join):
    async def visit(source):
        async with wire.connect(ports.game, source=source) as peer:
            if join:
                peer.send({"type": "join", "name": "Bob", "watch": True})
            peer.writer.transport.pause_reading()
            await pour(peer.writer, data)

    await crowd(size, visit)


async def largest_frames(ports):
    await _send_to_the_game(ports, limits.MAX_CONNECTIONS + 20, _padded("later"), join=False)


async def endless_frames(ports):
    await _send_to_the_game(ports, 50, b"\x7f\xff\xff\xff", join=False)


async def unread_pongs(ports):
    await _send_to_the_game(ports, 50, wire.frame({"type": "ping"}), join=True)


async def unread_chat(ports):
    await _send_to_the_game(ports, 60, wire.frame({"type": "chat", "text": "🍕" * 200}), join=True)


async def coming_and_going(ports):
    async def visit(source):
        for number in count():
            async with wire.connect(ports.game, source=source) as peer:
                await peer.ask({"type": "join", "name": f"Guest {number}", "watch": True})

    await crowd(8, visit)


# The browser door


async def _send_to_the_web(ports, opening, data):
    async def visit(source):
        async with plain_connection(ports.web, source) as writer:
            writer.write(opening.replace(b"HOST", b"Host: 127.0.0.1:%d" % ports.web))
            await pour(writer, data.replace(b"HOST", b"Host: 127.0.0.1:%d" % ports.web))

    await crowd(guest_limits.MAX_CONNECTIONS + 20, visit)


async def endless_headers(ports):
    await _send_to_the_web(ports, b"GET / HTTP/1.1\r\nHOST\r\n", b"Padding: %s\r\n" % (b"x" * 8000))


async def endless_bodies(ports):
    await _send_to_the_web(ports, b"POST / HTTP/1.1\r\nHOST\r\nContent-Length: 9999999999\r\n\r\n", b"x")


async def compressed_bodies(ports):
    opening = b"GET / HTTP/1.1\r\nHOST\r\nContent-Encoding: gzip\r\nContent-Length: 9999999999\r\n\r\n"
    await _send_to_the_web(ports, opening, gzip.compress(bytes(50 * MB)))


async def unread_downloads(ports):
    await _send_to_the_web(ports, b"", b"GET /page.js HTTP/1.1\r\nHOST\r\n\r\n")


_UPGRADE = (
    b"GET /socket HTTP/1.1\r\nHOST\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


async def empty_websocket_pings(ports):
    await _send_to_the_web(ports, _UPGRADE, b"\x89\x80\0\0\0\0")


async def endless_websocket_messages(ports):
    await _send_to_the_web(ports, _UPGRADE + b"\x01\x80\0\0\0\0", b"\x00\x81\0\0\0\0x")


async def _on_phones(ports, size, use):
    """Each phone sits down, and `use` is given its page and a number until the page is cut off."""
    link, numbers = f"http://127.0.0.1:{ports.web}/", count(1)

    async def visit(source):
        while True:
            page = await pages.open(link, f"Guest {next(numbers)}", is_new=True)
            await page.until(lambda page=page: page.kept or page.end)  # the table may be full of leavers
            while not page.socket.closed and page.end is None:
                await use(page, next(numbers))

    async with Pages() as pages:
        await crowd(size, visit)


async def phones_chatting(ports):
    async def chat(page, number):
        await page.socket.send_json({"type": "text", "number": number, "key": "say", "text": "寿 " * 200})
        await asyncio.sleep(1 / INPUTS_PER_SECOND)

    await _on_phones(ports, guest_limits.MAX_GUESTS, chat)


async def phones_opening_the_rules(ports):
    async def press(page, number):
        await page.press_key(next((key for key in page.buttons if key.endswith("/close")), "how/rules"))
        await asyncio.sleep(1 / INPUTS_PER_SECOND)

    await _on_phones(ports, guest_limits.MAX_GUESTS, press)


async def phones_starting_lessons(ports):
    async def learn(page, number):
        await page.press("Try a lesson")
        await page.press("Stop")

    await _on_phones(ports, guest_limits.MAX_GUESTS, learn)


async def phones_coming_and_going(ports):
    await _on_phones(ports, 8, lambda page, number: page.close())
