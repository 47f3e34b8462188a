"""A finished game, read out move by move, and its review."""

from collections.abc import Callable, Sequence

from kitchen_tui.games.review import BEST_MOVE, Moment
from kitchen_tui.games.words import Unclear, command, quote, vocabulary, word
from kitchen_tui.present.replay.commands import Stride
from kitchen_tui.present.replay.playback import Playback, review_of
from kitchen_tui.table.client.replay import Replay
from kitchen_tui.text import all_of, one_of, sentences, tr, trn
from kitchen_tui.ui.plain import describe, help_lines, language, words
from kitchen_tui.ui.plain.console import keyboard, say

STRIDES: dict[str, Stride] = {words.TURN: "turn", words.DISH: "dish", words.MOMENT: "moment"}


async def step_through(replay: Replay, reviewed: Sequence[int]) -> None:
    reader = ReplayReader(replay, reviewed, you=None)
    say(*reader.opening())
    try:
        while (typed := await keyboard().line()) and (lines := reader.answer(typed.text)) is not None:
            say(*lines)
    finally:
        reader.playback.pause()


def review_lines(replay: Replay, seats: Sequence[int], you: int | None) -> list[str]:
    lines = []
    for seat in seats:
        lines.append(tr("Review for {name}.", name=replay.names[seat]))
        lines += [_moment_line(replay, moment, you) for moment in review_of(replay, [seat])]
    return lines


def _moment_line(replay: Replay, moment: Moment, you: int | None) -> str:
    sentence = replay.tell(moment, is_you=moment.seat == you)
    if moment.kind == BEST_MOVE:
        return tr("The best move, after move {number}. {sentence}", number=moment.step, sentence=sentence)
    if moment.moves:
        return tr("After move {number}. {sentence}", number=moment.step, sentence=sentence)
    return sentence


def _advice() -> str:
    choices = [words.PLAY, words.ALL, words.BACK, words.SEAT, words.REVIEW, words.HELP, words.QUIT]
    return tr("Press Enter for the next move, or type {choices}.", choices=one_of(map(word, choices)))


class ReplayReader:
    """Answers each line that is typed in a replay. `reviewed` are the seats whose review is wanted."""

    def __init__(self, replay: Replay, reviewed: Sequence[int], you: int | None) -> None:
        self.replay = replay
        self.playback = Playback(replay, lambda: say(*self._tell()))
        self.playback.pace = "relaxed"  # a sentence takes longer to hear than a move does to see
        self._reviewed, self._you = reviewed, you
        self.words: dict[str, Callable[[str], list[str] | None]] = {
            words.NEXT: lambda typed: self._jump(+1, typed),
            words.BACK: lambda typed: self._jump(-1, typed),
            words.PLAY: self._play,
            words.ALL: self._all,
            words.GO: self._go,
            words.SEAT: self._seat,
            words.REVIEW: self.review,
            words.HELP: lambda _: help_lines.in_replay(),
            words.LANGUAGE: language.answer,
            words.QUIT: lambda _: None,
        }

    def opening(self) -> list[str]:
        heading = trn(
            "Replay of {game}: {names}, {count} move.",
            "Replay of {game}: {names}, {count} moves.",
            self.playback.last,
            game=self.replay.game.title,
            names=all_of(self.replay.names),
        )
        return [heading, _advice()]

    def answer(self, typed: str) -> list[str] | None:
        """The lines to say, or None to stop. Any line pauses a replay that is playing."""
        was_playing = self.playback.is_playing
        self.playback.pause()
        if was_playing and not typed:
            return [_advice()]
        try:
            if found := command({"": "next", "?": "help"}.get(typed, typed), vocabulary(self.words)):
                return found[0](found[1])
        except Unclear as unclear:
            return [str(unclear)]
        if (answer := self._ask_game(typed)) is None:
            return [sentences(tr("{typed} means nothing in a replay.", typed=quote(typed)), _advice())]
        return answer

    def _ask_game(self, typed: str) -> list[str] | None:
        """Face up, a question about a hand is answered for every seat."""
        replay, playback, ask = self.replay, self.playback, self.replay.game.typing.answer
        seat = playback.moment.seat if playback.moment else playback.seat
        if seat is None:
            each = [ask(replay.scene(playback.step, it), typed) for it in range(len(replay.names))]
            answers = [answer for answer in each if isinstance(answer, list)]
            if len(answers) == len(each) and any(answer != answers[0] for answer in answers):
                return [line for answer in answers for line in answer]
        answer = ask(replay.scene(playback.step, seat), typed)
        return answer if isinstance(answer, list) else None

    def review(self, typed: str) -> list[str]:
        """The review for the player who is named, or else the reader's. Raises Unclear."""
        seats = self._reviewed
        if typed:
            named: dict[str, Sequence[int]] = {name: [seat] for seat, name in enumerate(self.replay.names)}
            seats = words.pick_word(typed, {words.ALL: range(len(named))}, named)
        return review_lines(self.replay, seats, self._you)

    def _tell(self) -> list[str]:
        replay, step, moment = self.replay, self.playback.step, self.playback.moment
        if moment:
            return [_moment_line(replay, moment, self._you)]
        scene = replay.scene(step, self.playback.seat)
        told = [line.text for line in replay.told(step, self.playback.seat)]
        if step == 0:
            told = [tr("This is the deal."), describe.first_turn(scene)]
        lines = [f"{step}. {sentences(*told)}"] if told else []
        if not scene.view.outcome:
            return lines
        history = replay.game.history()
        for past in range(len(replay)):
            history.see(replay.scene(past, 0), replay.events(past))
        return lines + describe.result(replay.game, scene) + history.remarks(scene)

    def _jump(self, way: int, typed: str) -> list[str]:
        playback = self.playback
        stride = words.pick_word(typed, STRIDES) if typed else "move"
        before = playback.step, playback.moment
        playback.jump(way, stride)
        if (playback.step, playback.moment) == before:
            return [tr("That was the last move.") if way > 0 else tr("This is the deal.")]
        return self._tell()

    def _play(self, _: str) -> list[str]:
        self.playback.play()
        return [tr("Playing. Press Enter to pause.")]

    def _all(self, _: str) -> list[str]:
        lines = self._jump(+1, "")
        while self.playback.step < self.playback.last:
            lines += self._jump(+1, "")
        return lines

    def _go(self, typed: str) -> list[str]:
        last = self.playback.last
        if typed not in map(str, range(last + 1)):
            raise Unclear(tr("Type {go} and a move from 0 to {last}.", go=word(words.GO), last=last))
        self.playback.go(int(typed))
        return self._tell() or [tr("Nothing was seen to happen at move {number}.", number=int(typed))]

    def _seat(self, typed: str) -> list[str]:
        replay, playback = self.replay, self.playback
        seats: dict[str, int | None] = {name: seat for seat, name in enumerate(replay.names)}
        playback.seat, playback.moment = words.pick_word(typed, {words.ALL: None}, seats), None
        if playback.seat is None:
            heading, shown = tr("Everything is face up."), [*range(len(replay.names))]
        else:
            heading, shown = tr("This is what {name} saw.", name=replay.names[playback.seat]), [playback.seat]
        return [heading, *(replay.game.wording.holding(replay.scene(playback.step, it)) for it in shown)]
