"""Making a timed window wait, when everyone whom it asks is at this terminal."""

import asyncio
from collections.abc import Mapping
from typing import TYPE_CHECKING

from kitchen_tui.games.api import Move
from kitchen_tui.table.protocol import requests

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client

MARGIN = 1.5  # seconds before the window would close; until then, bots answer and other timers run


class WindowHold:
    """Pauses the table just before the window would close, and carries on when it has been answered.

    So no option changes, and the table need not know who shares a terminal.
    """

    def __init__(self) -> None:
        self.pauser: Client | None = None  # while the table is paused for this, or has been asked to be
        self._timer: asyncio.TimerHandle | None = None
        self._answers: dict[Client, requests.Move] = {}

    def watch(self, client: "Client", left: float) -> None:
        """The window is open for `left` more seconds."""

        def pause() -> None:
            self.pauser = client
            client.send(requests.Pause(True))

        self._stop_timer()
        if self.pauser or left <= MARGIN:
            pause()
        else:
            self._timer = asyncio.get_running_loop().call_later(left - MARGIN, pause)

    def send(self, client: "Client", prompt: int, move: Move) -> None:
        """A paused table takes no move, and asks again under a new prompt. The move waits for that."""
        self._stop_timer()
        if self.pauser is None:
            client.send(requests.Move(prompt, move))
            return
        if not self._answers:
            self.pauser.send(requests.Pause(False))
        self._answers[client] = requests.Move(prompt, move)

    def deliver(self, prompts: "Mapping[Client, int]") -> bool:
        """Send the moves that were waiting for these prompts. Returns whether any were."""
        waiting = list(self._answers.items())
        for client, answer in waiting:
            if (prompt := prompts.get(client, 0)) != answer.prompt:
                client.send(requests.Move(prompt, self._answers.pop(client).move))
        if waiting and not self._answers:
            self.pauser = None
        return bool(waiting)

    def end(self) -> None:
        """There is no window to hold, or no longer."""
        self._stop_timer()
        if self.pauser and not self._answers:
            self.pauser.send(requests.Pause(False))
        self.pauser, self._answers = None, {}

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
