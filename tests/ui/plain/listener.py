"""A player who has only the printed lines to go by."""

import asyncio
import re
from collections import Counter

DEADLINE = 60


class Listener:
    def __init__(self, read_line, write):
        self._read_line, self._write = read_line, write
        self.heard = []

    def type(self, line):
        self._write(f"{line}\n".encode())

    async def line(self):
        try:
            line = await asyncio.wait_for(self._read_line(), DEADLINE)
        except TimeoutError:
            line = ""
        assert line, "Nothing more was said after:\n" + "\n".join(self.heard[-30:])
        self.heard.append(line.rstrip("\r\n"))
        return self.heard[-1]

    async def hear(self, pattern):
        while not (found := re.search(pattern, await self.line())):
            pass
        return found

    async def ask(self, line, pattern):
        self.type(line)
        return await self.hear(pattern)

    async def play(self, player):
        """Answer every question until the game is over, and return the line that says so."""
        question = ""
        while not (line := await self.line()).startswith("Game over."):
            player.note(line)
            question = line if line.startswith("Type ") else question
            if line == question or " is empty. " in line:
                self.type(player.answer(question))
        return line


class Pupil:
    """Types just what the guide spells out."""

    def note(self, line):
        pass

    def answer(self, question):
        return question.removeprefix("Type ")


class Chef:
    """Plays Cook-Off with a perfect memory of what was read out."""

    def __init__(self):
        self.unseen = [row + column for row in "ABCDEF" for column in "1234567"]
        self.known, self.recipes, self.up, self.held = {}, {}, {}, []

    def note(self, line):
        if flip := re.search(r" flipped (\w\d): (\w+)", line):
            self.known[flip[1]] = self.up[flip[1]] = flip[2]
            self.unseen = [at for at in self.unseen if at != flip[1]]
        elif re.match(r"Your turn|\w+'s turn", line):
            self.up, self.recipes = {}, {}
        elif line.startswith(("Hand:", "Counter:")):
            cards = re.findall(r"(?:: |\. |! )([^.:!]+), \$\d: ([^.]+)", line)
            self.recipes |= {name: Counter(needs.split(", ")) for name, needs in cards}
            self.held = [name for name, _ in cards] if line.startswith("Hand:") else self.held
        elif gone := re.match(r"\w+ claimed (.+?)( with \d.*)?\.$", line):
            self.held = [name for name in self.held if name != gone[1]]
        elif empty := re.match(r"(\w\d) is empty", line):
            del self.known[empty[1]]

    def answer(self, question):
        if move := re.search(r"\b(burn|pass)\b|cook [^,.(]+?(?= or |[,.(])", question):
            return move[0]
        if question.startswith("Type end") and "discard and a card" in question:
            return f"discard {self.held[0]}" if self.held else "end"
        if question.startswith("Type end"):
            discard = re.search(r"discard [^,.]+?(?= or |[,.])", question)
            return discard[0] if discard else "end"
        return self._tile() if "a tile" in question else "end"

    def _tile(self):
        down = {at: name for at, name in self.known.items() if at not in self.up}
        for needs in self.recipes.values():
            lacking = needs - Counter(self.up.values())
            if lacking and lacking <= Counter(down.values()) and lacking.total() + len(self.up) <= 4:
                return next(at for at, name in down.items() if name in lacking)
        return (self.unseen or list(down))[0]


class Baker:
    """Plays Recipe Rummy."""

    def __init__(self):
        self.needs = self.spare = []

    def note(self, line):
        if needs := re.search(r"Your [^.]* needs ([^.]+)\.", line):
            self.needs = re.split(", | and | or ", re.sub(r"^any \w+ of | \(x\d\)", "", needs[1]))
        elif spare := re.match(r"Spare: (.+)\.", line):
            self.spare = re.split(", | and ", spare[1])

    def answer(self, question):
        if top := re.search(r"take for the (.+)\.", question):
            return "take" if top[1] in self.needs else "draw"
        move = re.search(r"draw|lay down|swap [^,.]+?(?= or |[,.])", question)
        return move[0] if move else f"discard {self.spare[0]}"
