"""A small guest process. It reports on its world, and does what each typed line says."""

import os
import re
import sys

from net.guests.inside import attach

guest = attach()
sys.stdout.reconfigure(line_buffering=True)
if not guest.terminal.plain:
    print("\x1b[?1049h\x1b[?1000h", end="")
print(guest.terminal)
print("environment", *(f"{name}={value}" for name, value in os.environ.items()))
print(f"pid {os.getpid()} ready as {guest.name}.")
for line in sys.stdin:
    for rows, columns in re.findall(r"\x1b\[48;(\d+);(\d+)", line):
        print(f"size {columns}x{rows}.")
    line = re.sub(r"\x1b.*?t", "", line).strip()
    if line == "quit":
        print("\x1b[?1000l\x1b[?1049l", end="")
        break
    if line == "crash":
        raise RuntimeError("the secret deal")
    if line == "pour":
        for _ in range(2000):
            print("x" * 10_000)
    print("heard", ascii(line[-60:]))
guest.exit("Goodbye.")
