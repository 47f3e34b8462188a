"""Turns the table's messages into lines, saying each thing once."""

from kitchen_tui.games.phrases import count, listing
from kitchen_tui.table import messages
from kitchen_tui.table.mirror import Mirror
from kitchen_tui.ui.plain import describe

DEADLINES = ("turn", "burn")  # the clocks that answer for a player who does not


class Narrator:
    def __init__(self, mirror: Mirror) -> None:
        self.mirror = mirror
        self._facts: dict[str, str] = {}
        self._view: messages.View | None = None
        self._next_step = ""

    def tell(self, message: messages.Message) -> list[str]:
        """The lines for a message that the mirror has just taken."""
        match message:
            case messages.Table():
                return self._table(message)
            case messages.View():
                lines, self._view = self._update(message, self._view), message
                return lines + self._between_games()
            case messages.Chat(name, text):
                return [f"{name} says: {text}"]
            case messages.Notice(_, text) | messages.Error(_, text):
                return [text]
        return []

    def situation(self) -> list[str]:
        """Where things stand, and what can be typed."""
        mirror = self.mirror
        if mirror.view and mirror.view.hint:
            return [f"Guide: {mirror.view.hint}", *self.question()]
        status = [mirror.game.wording.status(mirror.scene)] if mirror.game and mirror.scene else []
        return status + (self.question() or list(filter(None, [self._advice()])))

    def question(self) -> list[str]:
        game, scene, view = self.mirror.game, self.mirror.scene, self.mirror.view
        if not (game and scene and view and scene.legal):
            return []
        if view.hint:
            return [f"Type {game.typing.spell(scene, scene.legal[0])}."]
        lines = game.typing.briefing(scene)
        if lines and (left := [clock.left for clock in view.clocks if clock.name in DEADLINES]):
            lines[-1] += f" {count(round(min(left)), 'second')}."
        return lines

    def _table(self, table: messages.Table) -> list[str]:
        facts = describe.choices(table) | {
            "seats": describe.seats(table),
            "watchers": describe.watchers(table),
            "controls": describe.controls(table),
            "plain": describe.plain_users(table),
            "lock": "The table is locked." if table.locked else "The table is unlocked.",
            "warning": table.warning or "",
            "rejoin": describe.rejoin_code(table),
        }
        before, self._facts = self._facts, facts
        if not before:
            return self._greeting(table)
        changed = {key: fact for key, fact in facts.items() if fact and fact != before.get(key)}
        if self._view and self._view.phase == "playing":  # comings and goings have their own notices
            changed = {
                key: fact for key, fact in changed.items() if key not in ("seats", "watchers", "warning")
            }
        return [*changed.values(), *self._between_games()]

    def _greeting(self, table: messages.Table) -> list[str]:
        facts = self._facts
        alone = table.invite.port is None
        lines = [f"Table: {table.title}. {facts['game']} Type help at any time."]
        for key in ("seats",) if alone else ("seats", "watchers", "controls", "plain", "warning", "rejoin"):
            lines += [facts[key]] if facts[key] else []
        return lines

    def _update(self, view: messages.View, before: messages.View | None) -> list[str]:
        game, scene = self.mirror.game, self.mirror.scene
        if game is None or scene is None:
            return ["Back in the lobby."] if before and before.phase != "lobby" else []
        new_phase = before is None or before.phase != view.phase
        lines = []
        if new_phase and view.phase == "playing":
            players = listing([scene.whom(seat) for seat in range(len(scene.names))])
            lines.append(f"Playing {game.title}: {players}. It is {scene.whose(scene.view.turn)} turn.")
            lines += [game.wording.holding(scene)] if not scene.legal and scene.seat is not None else []
        told = (game.wording.tell(scene, event) for event in self.mirror.events)
        lines += [line.text for line in told if line]
        if new_phase and scene.view.outcome:
            lines += describe.result(game, scene)
        if view.hint and (before is None or view.hint != before.hint):
            lines.append(f"Guide: {view.hint}")
        return lines + self.question() if is_new_question(view, before) else lines

    def _between_games(self) -> list[str]:
        before, self._next_step = self._next_step, self._advice()
        return [self._next_step] if self._next_step not in ("", before) else []

    def _advice(self) -> str:
        """What to do while no game is running."""
        table, view, mine = self.mirror.table, self._view, self.mirror.has_controls
        if table is None or view is None:
            return ""
        if table.paused:
            return "Waiting for the players to return." + " Type carry on to go on without them." * mine
        if view.phase == "playing":
            return ""
        if view.hint:
            return "The lesson is over. Type quit."
        if not mine:
            return f"Waiting for {describe.name_of(table, table.controls) or 'someone'} to start a game."
        if table.obstacle:
            return f"{table.obstacle} Type bot to add a bot, or options."
        return "Type start, or options." if view.phase == "lobby" else "Type again, lobby or quit."


def is_new_question(view: messages.View, before: messages.View | None) -> bool:
    return bool(view.legal) and (before is None or (view.prompt, view.legal) != (before.prompt, before.legal))
