"""`kitchen join --json`: each message out as a line, and each line in as a request."""

import asyncio
import json
import os
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import suppress

from kitchen_tui.table.client.client import Client, Raw
from net import frames, limits
from net.errors import NetError, Refusal
from net.text import clean

LONGEST_LINE = 8 * limits.TO_HOST.size


async def relay(client: Client) -> None:
    """Run until the input closes or the table says `bye`. Raises Refusal if that was not by choice."""
    lines: asyncio.Queue[bytes | None] = asyncio.Queue(maxsize=64)
    threading.Thread(target=_read_input, args=(asyncio.get_running_loop(), lines), daemon=True).start()
    sending = asyncio.create_task(_send_all(client, lines))
    try:
        async for raw in client.messages():
            _print(raw)
            if raw.get("type") == "bye" and raw.get("code") not in ("left", "closed"):
                raise Refusal(str(raw.get("code")), clean(str(raw.get("message")), 300))
    finally:
        sending.cancel()
        await client.leave()


async def _send_all(client: Client, lines: "asyncio.Queue[bytes | None]") -> None:
    while (line := await lines.get()) is not None:
        if not line.strip():
            continue
        try:
            request = json.loads(line)
            if not isinstance(request, dict):
                raise ValueError("it is not an object")
            frames.check_request(request)
        except (ValueError, RecursionError, NetError) as error:
            message = (
                f"That line was not sent: {clean(str(error), 200).rstrip('.')}. Send one JSON object a line."
            )
            _print({"type": "error", "code": "bad_request", "message": message})
        else:
            client.send_raw(request)
    await client.leave()


def _print(message: Raw) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def _read_input(loop: asyncio.AbstractEventLoop, lines: "asyncio.Queue[bytes | None]") -> None:
    with suppress(RuntimeError, CancelledError):  # the loop has ended
        for line in _input_lines():
            asyncio.run_coroutine_threadsafe(lines.put(line), loop).result()


def _input_lines() -> Iterator[bytes | None]:
    """Unbuffered, because a thread that waits inside `sys.stdin` aborts the interpreter's exit."""
    rest = b""
    with suppress(OSError):
        while chunk := os.read(0, 65536):
            *whole, rest = (rest + chunk).split(b"\n")
            yield from whole
            rest = rest[:LONGEST_LINE]
    yield rest
    yield None
