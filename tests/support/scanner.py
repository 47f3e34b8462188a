"""Reads a QR code from a picture, with ZBar standing in for a phone's camera."""

import shutil
import subprocess

from tests.support.tools import require

_HALVES = {"█": (1, 1), "▀": (1, 0), "▄": (0, 1)}


def scan(picture):
    """What the code in a picture's bytes says, or nothing."""
    require(shutil.which("zbarimg"), "needs zbarimg")
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", "-"]
    return subprocess.run(command, input=picture, capture_output=True).stdout.decode().strip()


def photograph(rows, gap=0):
    """Draw rows of (character, ink, paper), with greys from 0 to 255, at 6 by 12 pixels to a cell.

    Glyphs leave the top `gap` pixels of each cell unpainted, as they do in Apple's Terminal.
    """
    lines = [
        b"".join(bytes([ink if _is_inked(char, y, gap) else paper]) * 6 for char, ink, paper in row)
        for row in rows
        for y in range(12)
    ]
    return b"P5 %d %d 255\n" % (6 * len(rows[0]), 12 * len(rows)) + b"".join(lines)


def _is_inked(char, y, gap):
    return y >= gap and _HALVES.get(char, (0, 0))[y // 6]
