"""Every limit of the transport. Sizes are in bytes and times in seconds."""

from typing import NamedTuple


class FrameLimit(NamedTuple):
    size: int  # of a frame's body
    items: int  # in any one array or map


TO_HOST = FrameLimit(size=16 * 1024, items=256)
TO_CLIENT = FrameLimit(size=1024 * 1024, items=10_000)
MAX_DEPTH = 16  # the message itself is the first level

MAX_UNSENT = 3 * 1024 * 1024  # waiting for one peer to read it
MESSAGES_PER_SECOND = 50
MESSAGE_BURST = 100

MAX_CONNECTIONS = 200  # under the 256 open files that macOS gives a process
MAX_CONNECTIONS_PER_ADDRESS = 80  # a full table with all its watchers, and room to reconnect

HANDSHAKE_TIME = 10.0  # TLS, the greeting and the code together
DIAL_TIME = 5.0
SURVEY_TIME = 2.0  # a host that has just answered someone else waits a second before it answers again
CLOSE_TIME = 2.0
HEARTBEAT_TIME = 2.0
SILENT_HEARTBEATS = 3  # whole beats with no frame, so a silent peer is dropped after 6 to 8 seconds

WRONG_TRIES_PER_ADDRESS = 5
WRONG_TRIES = 20
WRONG_TRIES_TIME = 60.0

MAX_ERROR_TEXT = 300
MAX_ADVERT_TITLE = 60
MAX_ADVERT_WORD = 24  # the game, the phase, the host's name
MAX_LISTED_TABLES = 32
MAX_ADDRESSES = 8  # tried for one table
