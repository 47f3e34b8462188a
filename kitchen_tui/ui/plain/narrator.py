"""Turns the table's messages into lines, saying each thing once."""

import dataclasses
from typing import Any

from msgspec.structs import replace

from kitchen_tui.games.api import Move
from kitchen_tui.games.held_move import HeldMove
from kitchen_tui.games.history import History
from kitchen_tui.games.phrases import count, listing, moved_for
from kitchen_tui.games.scene import AnyScene
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.protocol import messages
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui.plain import describe, sharing


class Narrator:
    """Remembers what has been said at this terminal, so that it tells only what is new."""

    def __init__(self, party: Party) -> None:
        self.party = party
        self.state = party.state
        self.preferences = Preferences.load()
        self.held: HeldMove[Any, Any] = HeldMove()
        self.due: Move | None = None  # the held move, if it answers the view that was last told
        self._history: History[Any, Any] | None = None
        self._facts: dict[str, str] = {}
        self._view: messages.View | None = None
        self._hint = ""
        self._people: set[int] = set()
        self._person_went = False  # and not a bot, at the last change

    def tell(self, message: messages.Message) -> list[str]:
        """The lines for a message that the client's state has just taken."""
        match message:
            case messages.View():
                before, self._view = self._view, message
                if before is None or message.phase == "playing":  # a question is always the last line
                    return self.table_news() + self._update(message, before)
                lines = self._update(message, before)
                return lines + self.table_news() if message.phase != before.phase else lines
            case messages.TableInfo():
                people = {who.id for who in message.people if not (who.bot or who.stand_in)}
                self._person_went, self._people = bool(self._people - people), people
            case messages.Notice("removed", text) if self._person_went and self._could_lock():
                return [text, "They could join again as someone new. Type lock to keep them out."]
            case messages.Notice("options" | "paused"):  # `table_news` tells them
                return []
            case messages.Notice("reconnecting", text) if self._history:
                self._history.interrupt()
                return [text]
            case messages.Error(_, text):
                self.held.move = None
                return [text]
            case messages.Chat(name, text):
                return [f"{name} says: {text}"]
            case messages.Notice(_, text):
                return [text]
        return []

    def situation(self) -> list[str]:
        """Where things stand, and what can be typed."""
        state = self.state
        if state.table and state.table.paused_by is not None:
            return [self._advice()]
        if state.view and state.view.hint:
            return [f"Guide: {state.view.hint}", *self.question()]
        if state.scene and state.scene.shared and state.scene.shared.words:
            return self.question()
        status = [state.game.wording.status(self._hinted(state.scene))] if state.game and state.scene else []
        return status + (self.question() or list(filter(None, [self._advice()])))

    def question(self) -> list[str]:
        game, scene, view = self.state.game, self.state.scene, self.state.view
        if not (game and scene and view and scene.legal):
            return []
        if view.hint:
            step = game.lesson.step(view.hint)
            return [f"Type {game.typing.spell(scene, step.move if step else scene.legal[0])}."]
        covered = scene.shared and scene.shared.words
        lines = sharing.question(game, scene) if covered else game.typing.briefing(self._hinted(scene))
        if lines and (
            left := [clock.left for clock in view.clocks if clock.name in ("turn", *game.deadlines)]
        ):
            lines[-1] += f" {count(round(min(left)), 'second')}."
        return lines

    def recap(self) -> list[str]:
        """Each player's last turn, and what a board would keep in sight."""
        scene, me = self.state.scene, self.state.me
        if not (scene and self._history):
            return ["No game is on."]
        turns = [turn.told().text for turn in self._history.last_round()]
        aided = bool(me and me.aided and not scene.shared)
        return [*turns, *self._history.reminders(scene, aided=aided)] or ["Nothing has happened yet."]

    def _hinted(self, scene: AnyScene) -> AnyScene:
        return dataclasses.replace(scene, hints=self.preferences.hints)

    def table_news(self) -> list[str]:
        """What has changed at the table since this was last asked."""
        table, view = self.state.table, self.state.view
        if table is None or view is None:
            return []
        table, machine = self.impersonal(table), self.party.machine
        invitation = describe.invitation(table, machine.code) if machine else []
        facts = describe.choices(table) | {
            "seats": describe.seats(table),
            "watchers": describe.watchers(table),
            "controls": describe.controls(table),
            "plain": sharing.who_is_here(self.party) or describe.plain_users(table),
            "lock": "The table is locked." if table.locked else "The table is unlocked.",
            "warning": table.warning or "",
            "suggestion": describe.suggestion(table) if view.phase == "lobby" else "",
            "rejoin": describe.rejoin_code(table),
            **{line: line for line in invitation},
            "advice": self._advice(),
        }
        before, self._facts = self._facts, facts
        if not before:  # a newcomer can ask for the options
            before = describe.choices(table) | {"lock": "The table is unlocked."}
            before |= {"controls": facts["controls"]} if table.invite.port is None else {}
            facts = {"title": f"Table: {table.title}. {facts['game']} Type help at any time.", **facts}
        elif view.phase != "lobby":  # comings and goings have their own notices
            before |= {key: facts[key] for key in ("seats", "watchers", "warning")}
        if view.phase == "playing":
            before["starter"] = facts["starter"]
        return [fact for key, fact in facts.items() if fact and fact != before.get(key)]

    def impersonal(self, table: messages.TableInfo) -> messages.TableInfo:
        """At a shared terminal nobody is "you"."""
        return replace(table, you=0) if self.party.is_shared else table

    def _could_lock(self) -> bool:
        table = self.state.table
        return bool(table and self.state.is_dealer and not (table.locked or table.invite.private))

    def _update(self, view: messages.View, before: messages.View | None) -> list[str]:
        game, scene, self.due = self.state.game, self.state.scene, None
        if game is None or scene is None:
            return ["Back in the lobby."] if before and before.phase != "lobby" else []
        new_phase = before is None or before.phase != view.phase
        if self._history is None or (new_phase and (view.phase == "playing" or not self.state.events)):
            self._history, self.held = game.history(), game.held_move()
        self._history.see(scene, self.state.events)
        self.due = self.held.release(scene)
        lines = []
        if new_phase and view.phase == "playing":
            players = listing([scene.whom(seat) for seat in range(len(scene.names))])
            lines.append(f"Playing {game.title}: {players}. It is {scene.whose(scene.view.turn)} turn.")
            if scene.seat is not None and (view.hint or not scene.legal):  # or else the briefing has it
                lines.append(game.wording.holding(scene))
        if automatic := moved_for(scene, self.state.events):
            lines.append(automatic)
        told = (game.wording.tell(scene, event) for event in self.state.events)
        lines += [line.text for line in told if line]
        if scene.shared and scene.seat is not None and not new_phase and before and before.seat != scene.seat:
            lines += sharing.uncovered(game, scene)
        if new_phase and scene.view.outcome:
            lines += describe.result(game, scene) + self._history.remarks(scene)
        # The learner's next move may have to wait for a timer, and then so do the words that ask for it.
        due = scene.legal or scene.view.turn != scene.seat or scene.view.outcome
        if view.hint and view.hint != self._hint and due:
            self._hint = view.hint
            lines.append(f"Guide: {view.hint}")
        return lines + self.question() if is_new_question(view, before) and not self.due else lines

    def _advice(self) -> str:
        """What to do when the table is waiting for something other than a move."""
        table, view, mine = self.state.table, self.state.view, self.state.is_dealer
        if table is None or view is None:
            return ""
        if pauser := table.name_of(table.paused_by):
            return f"Paused by {pauser}." + " Type carry on to go on." * (mine or view.seat is not None)
        if table.paused:
            return "Waiting for the players to return." + " Type carry on to go on without them." * mine
        if view.phase == "playing":
            away = [who.name for who in table.awaited]
            return f"To let a bot play for {away[0]}, type stand in {away[0]}." if away and mine else ""
        if view.hint:
            return "The lesson is over. Type start for a real game, or quit."
        if not mine:
            return f"Waiting for {table.name_of(table.controls) or 'someone'} to start a game."
        if table.obstacle:
            return f"{table.obstacle} Type bot, or options."
        return "Type start, or options." if view.phase == "lobby" else "Type again, lobby or quit."


def is_new_question(view: messages.View, before: messages.View | None) -> bool:
    return bool(view.legal) and (before is None or (view.prompt, view.legal) != (before.prompt, before.legal))
