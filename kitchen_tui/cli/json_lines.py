"""`kitchen join --json`: each message out as a line, and each line in as a request."""

import asyncio
import json
import sys

from kitchen_tui.table.client.client import Client, Raw
from kitchen_tui.ui.plain.console import keyboard
from net import frames
from net.errors import NetError, Refusal
from net.text import clean


async def relay(client: Client) -> None:
    """Run until the input closes or the table says `bye`. Raises Refusal if that was not by choice."""
    sending = asyncio.create_task(_send_all(client))
    try:
        async for raw in client.messages():
            _print(raw)
            if raw.get("type") == "bye" and raw.get("code") not in ("left", "closed"):
                raise Refusal(str(raw.get("code")), clean(str(raw.get("message")), 300))
    finally:
        sending.cancel()
        await client.leave()


async def _send_all(client: Client) -> None:
    while line := await keyboard().line():
        if not line.raw.strip():
            continue
        try:
            request = json.loads(line.raw)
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
        await asyncio.sleep(0)  # a long input must not keep the table's messages waiting
    await client.leave()


def _print(message: Raw) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()
