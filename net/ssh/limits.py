"""Every limit of the SSH door. Sizes are in bytes and times in seconds."""

MAX_GUESTS = 16
MAX_CONNECTIONS = 48  # guests, and those who are still logging in
MAX_CONNECTIONS_PER_ADDRESS = 32
MAX_BEING_REFUSED = 8  # beyond those limits and waiting to be told so; any more are just cut off
MAX_NAME = 32

LOGIN_TIME = 30.0  # also how long a question waits for the next key
TRIES_PER_QUESTION = 3
MAX_ANSWER_KEYS = 200

MAX_COLUMNS = 400
MAX_ROWS = 150

BYTES_PER_SECOND = 64 * 1024
BYTES_BURST = 256 * 1024
MAX_UNREAD_KEYS = 64 * 1024  # waiting for a guest's process to read them
MAX_UNSENT = 1024 * 1024  # waiting for a guest to read it

PROBE_TIME = 1.5  # for a connection to answer, when its owner seems to be back on another
PARTING_TIME = 5.0  # for a guest's process to say goodbye, once the table has let them go
