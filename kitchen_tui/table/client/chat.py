"""Keeping chat whole across a dropped connection."""

from kitchen_tui.table.protocol import requests
from kitchen_tui.table.protocol.messages import Chat, Message, Notice, Welcome
from kitchen_tui.text import tr
from net.text import clean


class ChatTracker:
    """Sees that a line of chat is delivered once, or that its sender is told.

    The table echoes each line to its sender, so a line with no echo yet may not have arrived.
    """

    def __init__(self, name: str = "", count: int = 0) -> None:
        self.name = name
        self.count = count  # the table's number for the next line
        self._unconfirmed: list[str] = []
        self._unsent: list[str] = []

    @staticmethod
    def is_valid(text: object) -> bool:
        """Whether the table will echo it."""
        return isinstance(text, str) and len(text) <= requests.MAX_CHAT and bool(_cleaned(text))

    def said(self, text: str, *, sent: bool) -> None:
        (self._unconfirmed if sent else self._unsent).append(_cleaned(text))

    def heard(self, line: Chat) -> None:
        self.count += 1
        if line.name == self.name and self._unconfirmed:
            del self._unconfirmed[0]

    def catch_up(self, welcome: Welcome) -> tuple[list[Message], list[requests.Chat]]:
        """After a reconnection: the messages to pass on, and the requests to send again."""
        news: list[Message] = []
        if welcome.missed_chat is None:  # the table has restarted, and cannot say what it had heard
            news += map(_perhaps_lost, self._unconfirmed)
            self._unconfirmed = []
        for line in welcome.missed_chat or []:
            self.heard(line)
            news.append(line)
        self.name, self.count = welcome.name, welcome.chat_count
        self._unconfirmed, self._unsent = self._unconfirmed + self._unsent, []
        return news, [requests.Chat(text) for text in self._unconfirmed]

    def give_up(self) -> list[Notice]:
        return [*map(_perhaps_lost, self._unconfirmed), *map(_lost, self._unsent)]


def _cleaned(text: str) -> str:
    return clean(text, requests.MAX_CHAT)


def _perhaps_lost(text: str) -> Notice:
    return Notice("chat_lost", tr("This message may not have been sent: {text}", text=text))


def _lost(text: str) -> Notice:
    return Notice("chat_lost", tr("This message was not sent: {text}", text=text))
