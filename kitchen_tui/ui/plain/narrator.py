"""Turns the table's messages into lines, saying each thing once."""

import dataclasses
from typing import Any

from kitchen_tui.games.api import Move
from kitchen_tui.games.game import Game
from kitchen_tui.games.held_move import HeldMove
from kitchen_tui.games.history import History
from kitchen_tui.games.phrases import moved_for, type_one_of
from kitchen_tui.games.scene import AnyScene
from kitchen_tui.games.words import word
from kitchen_tui.present import heading, lobby
from kitchen_tui.present.pausing import Pausing
from kitchen_tui.present.reactions import BY_EMOJI
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol import messages
from kitchen_tui.text import all_of, in_english, sentences, tr, trn
from kitchen_tui.ui.plain import describe, sharing, words


class Narrator:
    """Remembers what has been said at this terminal, so that it tells only what is new."""

    def __init__(self, session: TableSession) -> None:
        self.session = session
        self.state = session.state
        self.pausing = Pausing(session)
        self.held: HeldMove[Any, Any] = HeldMove()
        self.due: Move | None = None  # the held move, if it answers the view that was last told
        self._history: History[Any, Any] | None = None
        self._facts: dict[str, str] = {}  # in English, so that a change of language is not news
        self._view: messages.View | None = None
        self._cue: int | None = None  # the step of a lesson that was last told
        self._record: bytes | None = None  # the last one that a review was offered for
        self._people: set[int] = set()
        self._offered_to: int | None = None
        self._person_went = False  # and not a bot, at the last change

    def tell(self, message: messages.Message) -> list[str]:
        """The lines for a message that the client's state has just taken."""
        was_moving = bool(self.session.moving)
        if isinstance(message, messages.Notice):
            self.session.follow_connection(message)
        match message:
            case messages.View():
                before, self._view = self._view, message
                if before is None or message.phase == "playing":  # a question is always the last line
                    return self.table_news() + self._update(message, before)
                lines = self._update(message, before)
                return lines + self.table_news() if message.phase != before.phase else lines
            case messages.TableInfo():
                if message.offered_to not in (None, self._offered_to):
                    self._facts.pop("advice", None)  # a new offer is news, though its words be the same
                self._offered_to = message.offered_to
                people = {who.id for who in message.people if not (who.bot or who.stand_in)}
                self._person_went, self._people = bool(self._people - people), people
            case messages.Notice("removed", text) if self._person_went and self._could_lock():
                advice = tr("Type {lock} to keep them out.", lock=word(words.LOCK))
                return [text, sentences(tr("They could join again as someone new."), advice)]
            case messages.Notice("reconnected") if was_moving:  # the new table says who hosts
                return []
            case messages.Notice("options" | "paused"):  # `table_news` tells them
                return []
            case messages.Notice("reconnecting" | "moving", text) if self._history:
                self._history.interrupt()
                return [text]
            case messages.Notice("stopped", text):
                if self._history:
                    self._history.interrupt()
                return [text, heading.alert(self.session)]
            case messages.Error(_, text):
                self.held.move = None
                return [text]
            case messages.Chat(name, text) if reaction := BY_EMOJI.get(text):
                return [tr("{name} says: {text}", name=name, text=reaction.words)]
            case messages.Record() if self.session.party.record != self._record:
                self._record = self.session.party.record
                return [_how_to_look_back()]
            case messages.Chat(name, text):
                return [tr("{name} says: {text}", name=name, text=text)]
            case messages.Notice(_, text):
                return [text]
        return []

    def situation(self) -> list[str]:
        """Where things stand, and what can be typed."""
        game, scene, view = self.state.game, self.state.scene, self.state.view
        advice = [said for said in [self._advice()] if said]
        if self.session.table.paused_by is not None or self.session.stopped or not (game and scene and view):
            return advice
        if view.cue is not None:
            return [_guide(game, view.cue), *(self.question() or advice)]
        if scene.shared and scene.shared.words:
            return advice + self.question()
        return [game.wording.status(self._hinted(scene)), *advice, *self.question()]

    def question(self) -> list[str]:
        game, scene, view = self.state.game, self.state.scene, self.state.view
        if not (game and scene and view and scene.legal):
            return []
        if view.cue is not None:
            cue = game.lesson.cue(view.cue)
            return [type_one_of([game.typing.spell(scene, cue.move if cue else scene.legal[0])])]
        covered = scene.shared and scene.shared.words
        lines = sharing.question(game, scene) if covered else game.typing.briefing(self._hinted(scene))
        left = [clock.left for clock in view.clocks if clock.name in ("turn", *game.deadlines)]
        if lines and left:
            # Translators: follows a question, and says how long there is to answer it.
            lines[-1] = sentences(lines[-1], trn("{count} second.", "{count} seconds.", round(min(left))))
        return lines

    def recap(self) -> list[str]:
        """Each player's last turn, and what a board would keep in sight."""
        scene, me = self.state.scene, self.state.me
        if not (scene and self._history):
            return [tr("No game is on.")]
        turns = [turn.told().text for turn in self._history.last_round()]
        aided = bool(me and me.aided and not scene.shared)
        return [*turns, *self._history.reminders(scene, aided=aided)] or [tr("Nothing has happened yet.")]

    def _hinted(self, scene: AnyScene) -> AnyScene:
        return dataclasses.replace(scene, hints=self.session.device.preferences.hints)

    def table_news(self) -> list[str]:
        """What has changed at the table since this was last asked."""
        session = self.session
        if not session.is_seated:
            return []
        facts, is_newcomer = self._gather_facts(), not self._facts
        before, self._facts = self._facts, {key: in_english(fact) for key, fact in facts.items()}
        unsaid = self._not_for_a_newcomer() if is_newcomer else self._told_elsewhere()
        news = [key for key in facts if key not in unsaid and self._facts[key] != before.get(key)]
        lines = [facts[key] for key in news if facts[key]]
        return [self._welcome(), *lines] if is_newcomer else lines

    def _gather_facts(self) -> dict[str, str]:
        """Each thing that is told when it changes, by a name of its own."""
        session, table = self.session, self.session.table
        invitation = describe.invitation(session) if session.party.machine else []
        return describe.choices(session) | {
            "seats": describe.seats(session),
            "watchers": describe.watchers(session),
            "dealer": describe.dealer(session),
            "plain": describe.line_mode_users(session),
            "lock": tr("The table is locked.") if table.locked else tr("The table is unlocked."),
            "warning": table.warning or "",
            "suggestion": describe.suggestion(session),
            "rejoin": describe.rejoin_code(session),
            **{in_english(line): line for line in invitation},
            "advice": self._advice(),
        }

    def _not_for_a_newcomer(self) -> set[str]:
        """They can ask for the options, and the list of people says who deals."""
        unsaid = set(describe.choices(self.session))
        if not self.session.table.locked:
            unsaid.add("lock")
        if not self.session.is_dealer or self.session.table.invite.port is None:
            unsaid.add("dealer")
        return unsaid

    def _told_elsewhere(self) -> set[str]:
        """Outside the lobby, comings and goings have their own notices."""
        unsaid = set() if self.session.is_dealer else {"dealer"}
        if self.session.phase != "lobby":
            unsaid |= {"seats", "watchers", "warning"}
        if self.session.phase == "playing":
            unsaid.add("starter")
        return unsaid

    def _welcome(self) -> str:
        choices = describe.choices(self.session)
        return sentences(
            tr("Table: {title}.", title=self.session.table.title),
            choices["game"],
            choices["deck"],
            tr("Type {help} at any time.", help=word(words.HELP)),
        )

    def _could_lock(self) -> bool:
        table = self.state.table
        return bool(table and self.state.is_dealer and not (table.locked or table.invite.private))

    def _update(self, view: messages.View, before: messages.View | None) -> list[str]:
        game, scene, self.due = self.state.game, self.state.scene, None
        if game is None or scene is None:
            return [tr("Back in the lobby.")] if before and before.phase != "lobby" else []
        new_phase = before is None or before.phase != view.phase
        if self._history is None or (new_phase and (view.phase == "playing" or not self.state.events)):
            self._history, self.held = game.history(), game.held_move()
        self._history.see(scene, self.state.events)
        self.due = self.held.release(scene)
        lines = []
        if new_phase and view.phase == "playing":
            playing = tr("Playing {game}: {names}.", game=game.title, names=all_of(scene.names))
            lines.append(sentences(playing, describe.first_turn(scene)))
            has_briefing = scene.legal and view.cue is None  # which says the hand
            if scene.seat is not None and not has_briefing:
                lines.append(game.wording.holding(scene))
        if automatic := moved_for(scene, self.state.events):
            lines.append(automatic)
        told = (game.wording.tell(scene, event) for event in self.state.events)
        lines += [line.text for line in told if line]
        if not (scene.shared or new_phase) and scene.seat is not None and before and before.seat is None:
            lines.append(game.wording.holding(scene))  # they have just taken the seat
        if scene.shared and scene.seat is not None and not new_phase and before and before.seat != scene.seat:
            lines += sharing.uncovered(game, scene)
        if new_phase and scene.view.outcome:
            lines += describe.result(game, scene) + self._history.remarks(scene)
        # The learner's next move may have to wait for a timer, and then so do the words that ask for it.
        due = scene.legal or scene.view.turn != scene.seat or scene.view.outcome
        if view.cue is not None and view.cue != self._cue and due:
            self._cue = view.cue
            lines.append(_guide(game, view.cue))
        return lines + self.question() if is_new_question(view, before) and not self.due else lines

    def _advice(self) -> str:
        """What to do when the table is waiting for something other than a move."""
        session = self.session
        if not session.is_seated:
            return ""
        alert = heading.alert(session)
        if not session.stopped and (pause := self.pausing.describe()):
            return sentences(pause.words, alert)
        if alert or session.phase == "playing":
            return alert
        start, leave = word(words.START), word(words.QUIT)
        if session.lesson:
            return tr("The lesson is over. Type {start} for a real game, or {quit}.", start=start, quit=leave)
        hint = lobby.start_button(session).hint
        if not session.is_dealer or session.table.obstacle:
            return hint
        if session.phase == "over":
            return sentences(
                lobby.absence(session), type_one_of([word(words.AGAIN), word(words.LOBBY), leave])
            )
        if lobby.absent(session):
            return sentences(hint, tr("Type {start} to deal all the same.", start=start))
        return hint


def _how_to_look_back() -> str:
    return tr(
        "Type {review} for the moments that mattered, or {replay} for the whole game.",
        review=word(words.REVIEW),
        replay=word(words.REPLAY),
    )


def _guide(game: Game, cue: int) -> str:
    return tr("Guide: {words}", words=game.lesson.words(cue))


def is_new_question(view: messages.View, before: messages.View | None) -> bool:
    return bool(view.legal) and (before is None or (view.prompt, view.legal) != (before.prompt, before.legal))
