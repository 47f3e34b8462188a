"""The limits that both doors share. Sizes are in bytes and times in seconds."""

MAX_GUESTS = 16  # through both doors together; whoever holds a seat gets in all the same
MAX_CONNECTIONS = 48  # to one door: its guests, and those who are not in yet
MAX_CONNECTIONS_PER_ADDRESS = 32
MAX_NAME = 32

MAX_COLUMNS = 400
MAX_ROWS = 150

BYTES_PER_SECOND = 64 * 1024
BYTES_BURST = 256 * 1024
MAX_UNREAD_KEYS = 64 * 1024  # waiting for a guest's process to read them
MAX_UNSENT = 1024 * 1024  # waiting for a guest to read it

LOGIN_TIME = 30.0  # from connecting to asking for a place
PARTING_TIME = 5.0  # for a guest's process to exit, once the table has let them go
