import random

import pyte
import pytest

from kitchen_tui.ui.terminal.terminal_diff import TerminalDiff

STYLES = ["", "1", "7;39;49", "31;104", "1;38;5;1;48;5;31", "38;2;0;1;40;48;2;7;0;38", "4;48;2;7;0;38"]
WORDS = ["  ", "    ", "egg ", "eg", "🥚", "寿司", " ▀", "e\u0301x"]  # each is an even number of cells


def seen(screen):
    cells = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [cell.bg if cell.data == " " and not (cell.reverse or cell.underscore) else cell for cell in cells]


@pytest.mark.parametrize("seed", range(3))
def test_a_trimmed_update_leaves_the_same_picture(seed):
    dice, thrift = random.Random(seed), TerminalDiff()
    whole, trimmed = pyte.Screen(40, 2), pyte.Screen(40, 2)
    for _ in range(200):
        update = f"\x1b[{dice.randint(1, 2)};{dice.choice([1, 3, 5])}H"
        for _ in range(dice.randint(1, 4)):
            update += f"\x1b[{dice.choice(STYLES)}m{dice.choice(WORDS)}{dice.choice(WORDS)}\x1b[0m"
        pyte.Stream(whole).feed(update)
        pyte.Stream(trimmed).feed(thrift.trim(update))
        assert seen(trimmed) == seen(whole)


def test_only_changed_words_are_sent_until_the_terminal_is_forgotten():
    thrift = TerminalDiff()
    thrift.trim("\x1b[3;1H\x1b[31mEnter: flip C6 now\x1b[0m")
    update = "\x1b[3;1H\x1b[31mEnter: flip D6 now\x1b[0m"
    assert thrift.trim(update) == "\x1b[3;13H\x1b[31mD6\x1b[0m"
    assert thrift.trim(update) == ""
    thrift.forget()
    assert thrift.trim(update) == update


def test_a_word_drawn_narrower_than_expected_leaves_no_old_letters_and_moves_nothing():
    thrift, screen = TerminalDiff(), pyte.Screen(12, 1)  # to pyte the heart is one cell, and to Rich two
    for text in ("abcdefgh", "I ❤\ufe0f it|"):
        pyte.Stream(screen).feed(thrift.trim(f"\x1b[1;1H{text}"))
    assert screen.display == ["I ❤  it|    "]
