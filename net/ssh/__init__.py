"""The SSH door: a guest needs only `ssh`.

`door` listens. Each `connection` logs in and opens one `channel`, on which `admission` asks what it needs
to know. From there `net.guests` runs the guest.
"""

import warnings

warnings.filterwarnings("ignore", module=r"asyncssh\.")  # it touches deprecated ciphers as it is imported
