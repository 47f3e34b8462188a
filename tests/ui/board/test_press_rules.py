"""The rules of presses, tried by a clumsy person at seeded moments of both games.

They press whatever is there. Every press is doubled, and some come just after a rival has moved.
"""

from collections import Counter, defaultdict
from functools import cache
from random import Random

import pytest
from textual.geometry import Offset

from kitchen_tui import games
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.deck import EXTRA_GOODIES, TO_THE_COUNTER
from kitchen_tui.games.rummy import moves as rummy
from kitchen_tui.games.scene import Scene
from kitchen_tui.present.board.presenter import BoardPresenter
from kitchen_tui.present.commands import Open
from kitchen_tui.present.dialogs import play_again_item
from kitchen_tui.present.presses import Presses
from kitchen_tui.table.client.curtain import Curtain
from kitchen_tui.ui.terminal.board.cursor import Cursor
from kitchen_tui.ui.terminal.board.target import PAGERS
from net.errors import Refusal
from tests.support.kits import copy
from tests.support.play import play_legal
from tests.ui.board.stage import PORTRAIT, SMALL, Stage
from tests.ui.board.test_curtain import SEATS, moments, scenes

STEPS = 4  # from each moment
HARMLESS = moves.Flip | Open


@cache
def starts(name):
    """A state for each kind of question that a few games ask, and each game's last."""
    kinds, last = defaultdict(list), []
    for seed in range(4):
        for rules, state, _ in moments(name, seed):
            for seat in SEATS:
                if legal := rules.legal(state, seat):
                    kinds[frozenset(map(type, legal))].append((state, seat))
        last.append((state, next(seat for seat in SEATS if rules.legal(state, seat))))
    dice = Random(0)
    return rules, [
        dice.choice(kind) for kind in kinds.values() for _ in range(max(12 // len(kinds), 1))
    ] + last[:2]


class ClumsyStage(Stage):
    """Its table answers when `settle` is called, so that no test waits for the app's queues."""

    def __init__(self, name, *, shared):
        rules, ((state, _), *_) = starts(name)
        super().__init__(name, copy(state), rules)
        self.game, self.is_shared, self.curtain, self._unanswered = games.load(name), shared, None, []

    def restart(self, state, seat):
        self.state, self.seat, self.made, self.commands = copy(state), seat, [], []
        self.curtain = Curtain(self.game) if self.is_shared else None
        self.presenter = self.board.presenter = BoardPresenter(self.game, self.send, self.command)
        self.presenter.now = lambda: self.clock.now
        self.board.cursor = Cursor()
        self.board.on_mount()
        self.show()

    def send(self, move):
        self.made.append(move)
        self._unanswered.append(move)

    def settle(self):
        while self._unanswered:
            move = self._unanswered.pop(0)
            try:
                answers = (
                    self.curtain.choose(move, self.presenter.scene) if self.curtain else [(self.seat, move)]
                )
            except Refusal as refusal:
                self.presenter.refuse(str(refusal))
            else:
                self.prompt += 1
                self.show([it for answer in answers for it in play_legal(self.rules, self.state, *answer)])

    def show(self, events=()):
        if self.curtain:
            self.curtain.follow(scenes(self.rules, self.state), events)
            scene = self.curtain.scene(open_hands=False)
        else:
            scene = Scene(
                self.rules.deck, self.rules.view(self.state, self.seat), self.names, self.seat, self._legal()
            )
        self.presenter.show(scene, events, question=self.prompt)
        self.presenter.offer([play_again_item()] if self.state.outcome else [])

    @property
    def effects(self):
        state = self.presenter.state
        choice = state.selection, state.draft, state.passing_up, state.browsing, state.held.move
        return [*self.made], [*self.commands], choice

    def hand(self, seat):
        if hasattr(self.state, "chefs"):
            return Counter(self.state.chefs[seat].hand)
        return Counter(self.state.cooks[seat].cards)


def shown_targets(stage):
    return {
        name: it for name, it in stage.board.laid_out.targets.items() if not it.hidden and name[0] != PAGERS
    }


def pick_target(stage, dice):
    """Each panel is as likely as another, and what does something is likelier than what does not."""
    targets = shown_targets(stage)
    if not targets:
        return None
    live = {name: it for name, it in targets.items() if it.verb}
    targets = live if live and dice.random() < 0.85 else targets
    panel = dice.choice(sorted({name[0] for name in targets}))
    return dice.choice([name for name in targets if name[0] == panel])


def aim_tap(stage, name, dice):
    """Returns the press, and the words on what it is aimed at. The press returns whether it met anything."""
    target = stage.board.laid_out.targets[name]
    point = Offset(dice.choice(target.region.column_range), dice.choice(target.region.line_range))

    def press():
        is_there = any(it.region.contains_point(point) for it in shown_targets(stage).values())
        stage.board.tap(point)
        return is_there

    return press, target.verb


def aim_key(stage, name, dice):
    board = stage.board
    main = next((button for button in board.laid_out.items.buttons() if button.purpose == "main"), None)
    board.cursor.go(name)
    board.cursor.visible = True
    board.redraw()
    action, words = board.action_choose, board.laid_out.targets[name].verb
    if main and dice.random() < 0.3:
        action, words = board.action_main_move, main.label

    def press():
        is_there = board.cursor.visible and board.cursor.at in board.laid_out.targets
        stage.presses.key_down("enter")
        action()
        return is_there

    return press, words


def press_twice(stage, aim, dice):
    if (name := pick_target(stage, dice)) is None:
        return
    press, words = aim(stage, name, dice)
    stage.wait(1)
    scene, status = stage.presenter.scene, stage.presenter.items().status().words
    seat = scene.shared.holder if scene.shared else scene.seat
    hand, made = stage.hand(seat or 0), len(stage.made)

    press()
    assert "TOO SOON" not in stage.text, "a timely press was ignored"
    if dice.random() < 0.7:  # otherwise the table is slower than the finger
        stage.settle()
    once = stage.effects
    stage.wait(dice.uniform(0.15, 0.3))
    if press():
        stage.wait(0)
        assert "TOO SOON" in stage.text, f"the second press on {name} was not seen to be ignored"
    assert stage.effects == once, f"the second press on {name} did something:\n{stage.text}"
    stage.settle()

    new = stage.made[made:]
    if dish := next((move for move in new if isinstance(move, moves.Cook)), None):
        assert dish.recipe in words
        assert (EXTRA_GOODIES in words) == (len(dish.tiles) < len(scene.deck.recipe[dish.recipe].needs))
    elif rummy.LayDown() in new:
        assert words == "Lay it down"
    elif seat is not None:
        for card in hand - stage.hand(seat):
            assert card in words or (card == TO_THE_COUNTER and card in status), (card, words)


def press_late(stage, aim, dice):
    """Someone else moves, or the clock moves for this person, while the finger is on its way."""
    if stage.state.outcome or (name := pick_target(stage, dice)) is None:
        return
    press, _ = aim(stage, name, dice)
    stage.wait(1)
    items, target = stage.board.laid_out.items, stage.board.laid_out.targets[name]
    seen = [target.action, items.main_action(), *(it.action for it in getattr(target.action, "buttons", ()))]
    seat = dice.choice([seat for seat in SEATS if stage.rules.legal(stage.state, seat)])
    stage.play(seat, dice.choice(stage.rules.legal(stage.state, seat)))
    stage.settle()
    stage.wait(dice.uniform(0.01, 0.3))
    before, held = len(stage.made), stage.presenter.state.held.move
    commands = len(stage.commands)
    press()
    done = [*stage.made[before:], *stage.commands[commands:]]
    if stage.presenter.state.held.move not in (held, None):  # the tiles are turned back on the way to it
        done = [stage.presenter.state.held.move]
    for action in done:
        is_harmless = isinstance(action, HARMLESS) or action == rummy.Draw("deck")
        assert is_harmless or action in seen, f"a late press on {name} did {action}:\n{stage.text}"
    stage.settle()


async def be_clumsy(stage, name, size, aims):
    """Returns the kinds of move that were made."""
    made = set()
    async with stage.open(size):
        stage.clock.stop()
        for number, (state, seat) in enumerate(starts(name)[1]):
            for aim in aims:
                dice = Random(f"{number} {size} {aim.__name__}")
                stage.restart(state, seat)
                press_late(stage, aim, dice)
                stage.restart(state, seat)
                for _ in range(STEPS):
                    press_twice(stage, aim, dice)
                made |= set(map(type, stage.made))
                press_late(stage, aim, dice)
    return made


@pytest.mark.parametrize("size", [PORTRAIT, SMALL], ids=["portrait", "standard"])
@pytest.mark.parametrize("shared", [False, True], ids=["own", "shared"])
@pytest.mark.parametrize("name", games.NAMES)
async def test_a_doubled_or_late_press_does_no_more_and_no_card_is_spent_unseen(name, shared, size):
    made = await be_clumsy(ClumsyStage(name, shared=shared), name, size, [aim_tap, aim_key])
    wanted = {moves.Flip, moves.Cook, moves.Discard, moves.EndTurn, moves.Pass}
    assert made >= (wanted if name == "cookoff" else {rummy.Draw, rummy.Discard, rummy.LayDown})


class Gullible(Presses):
    def tap(self, part, place, late_by=0):
        return True

    def key(self, part, place, verdict):
        verdict(True)


class Forgetful(Presses):
    """It knows a doubled press, but thinks that everything has always been there."""

    def show(self, part, controls, *, asked_for=False):
        super().show(part, [control._replace(harmless=True) for control in controls])


@pytest.mark.parametrize("aim", [aim_tap, aim_key])
@pytest.mark.parametrize(
    ("judge", "fault"), [(Gullible, "second press|late press"), (Forgetful, "late press")]
)
async def test_that_would_find_a_judge_who_lets_too_much_count(judge, fault, aim):
    stage = ClumsyStage("cookoff", shared=False)
    stage.presses = judge(stage.clock)
    with pytest.raises(AssertionError, match=fault):
        await be_clumsy(stage, "cookoff", PORTRAIT if aim is aim_tap else SMALL, [aim])


@pytest.mark.parametrize("size", [PORTRAIT, SMALL], ids=["portrait", "standard"])
@pytest.mark.parametrize("shared", [False, True], ids=["own", "shared"])
@pytest.mark.parametrize("by", ["taps", "names"])
async def test_quick_flips_of_different_tiles_all_count(by, shared, size):
    async with ClumsyStage("cookoff", shared=shared).open(size) as stage:
        stage.clock.stop()
        state = next(it for it, _ in starts("cookoff")[1] if it.step == "flip" and not it.face_up)
        for seed in range(6):
            dice = Random(seed)
            stage.restart(state, state.turn)
            stage.wait(1)
            tiles = dice.sample(sorted(state.pantry), 4)
            for at in tiles:
                if by == "taps":
                    aim_tap(stage, ("pantry", at), dice)[0]()
                for key in at if by == "names" else ():
                    stage.presses.key_down(key)
                    stage.board.action_type(key)
                stage.wait(dice.uniform(0.02, 0.15))
                if dice.random() < 0.5:
                    stage.settle()
            stage.settle()
            assert stage.state.face_up == tiles
