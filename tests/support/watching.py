"""A watcher's presenter that follows a seeded game, on a clock of its own."""

from dataclasses import replace

from kitchen_tui import games
from kitchen_tui.present.board.presenter import BoardPresenter
from tests.support.play import NAMES, rules_of, scene_of, wander

LINK = "http://192.168.178.105:65535/k7m4px"


class Watcher:
    def __init__(self, name, seats, rules=None, names=NAMES):
        self.rules, self.names, self.now = rules or rules_of(name), names[:seats], 0
        self._steps = wander(name, self.rules, seats, "television", whim=0.02)
        self.board = BoardPresenter(games.load(name))
        self.board.now = lambda: self.now
        self.board.show_to_room(is_watching=True, link=LINK)
        self._show(self._steps[0].before, [])

    def follow(self):
        """Yields each step once it has been shown, long after the one before."""
        for step in self._steps:
            self.now += 60
            self._show(step.after, step.events)
            yield step

    def _show(self, state, events):
        self.board.show(replace(scene_of(self.rules, state, None, len(self.names)), names=self.names), events)
