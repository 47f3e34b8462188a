"""A covered hand leaves no trace: with the hands dealt afresh, the screen is the same, colours and all."""

from dataclasses import replace
from random import Random

import pytest

from kitchen_tui import games
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.deck import BURN
from kitchen_tui.games.rummy.moves import Draw
from kitchen_tui.games.scene import Scene, Shared
from kitchen_tui.games.sharing import Cover, Interrupt, Look
from kitchen_tui.table.client.curtain import Curtain
from kitchen_tui.ui.plain import sharing
from kitchen_tui.ui.terminal.board.log import LogDialog
from kitchen_tui.ui.terminal.widgets.page import Prose
from net.errors import Refusal
from tests.support.kits import KITS, copy
from tests.support.play import NAMES, play_legal, rules_of
from tests.ui.board import deals
from tests.ui.board.stage import LARGE, PORTRAIT, SIZES, SMALL, Stage
from tests.ui.user import until

SEATS = range(3)
SHORT = {"cookoff": {"target": "5", "look_time": "0"}, "rummy": {"recipes": "4"}}


def scenes(rules, state, seats=3):
    return [
        Scene(rules.deck, rules.view(state, n), NAMES[:seats], n, rules.legal(state, n)) for n in range(seats)
    ]


def covered(name, rules, state):
    curtain = Curtain(games.load(name))
    curtain.follow(scenes(rules, state), [])
    return curtain.scene(open_hands=False)


def moments(name, seed, *, with_events=False):
    """Each state of a game between bots, with a twin in which every hand is another."""
    rules, rng = rules_of(name, **SHORT[name]), Random(seed)
    state, events = rules.deal(3, 0, f"{seed:064x}"), []
    bots = [games.load(name).bot("normal", rules.deck, seat, rng) for seat in SEATS]
    while not state.outcome:
        twin = KITS[name].redeal(rules, state, None, rng)
        if name == "cookoff":
            twin.undecided = state.undecided[:]  # the people at one terminal answer together
        yield rules, copy(state), twin, *[events] * with_events
        for seat, bot in enumerate(bots):
            bot.observe(rules.view(state, seat), events)
        seat = next(seat for seat in SEATS if rules.legal(state, seat))
        events = play_legal(
            rules, state, seat, bots[seat].choose(rules.view(state, seat), rules.legal(state, seat))
        )


class SharedStage(Stage):
    """All the people of a game at one board."""

    def __init__(self, name, state, rules, *, open_hands=False):
        super().__init__(name, state, rules)
        self.curtain, self.open_hands = Curtain(games.load(name)), open_hands

    def show(self, events=()):
        self.curtain.follow(scenes(self.rules, self.state, len(self.names)), events)
        self.prompt += 1
        self.presenter.show(self.curtain.scene(open_hands=self.open_hands), events, question=self.prompt)

    def play(self, _, move):
        try:
            answers = self.curtain.choose(move, self.presenter.scene)
        except Refusal as refusal:
            return self.presenter.refuse(str(refusal))
        self.made[-1:] = answers
        return self.show(
            [event for answer in answers for event in play_legal(self.rules, self.state, *answer)]
        )

    @property
    def painted(self):
        return [list(self.board.render_line(y)) for y in range(self.board.size.height)]


@pytest.mark.parametrize("name", games.NAMES)
def test_the_covered_scene_and_its_words_are_the_same_whatever_the_hands(name):
    game, steps, differing = games.load(name), set(), 0
    for seed in range(8):
        for rules, state, twin in moments(name, seed):
            scene = covered(name, rules, state)
            assert scene == covered(name, rules, twin)
            assert scene.view == rules.view(state, None)
            assert "Type " in sharing.question(game, scene)[-1]
            steps.add(state.step)
            differing += scenes(rules, state) != scenes(rules, twin)
    assert steps >= (
        {"flip", "give", "burn", "cook", "discard"} if name == "cookoff" else {"draw", "discard"}
    )
    assert differing > 100


@SIZES
@pytest.mark.parametrize("name", games.NAMES)
async def test_a_hand_that_was_looked_at_and_covered_again_leaves_the_same_screen(name, size):
    """Its owner looks, wanders about the board, and covers it by a move or by the key."""
    sample = [moment for moment in moments(name, 3) if moment[1].step != "burn"]
    sample = sample[:: len(sample) // 7]

    async def screens(which):
        seen = []
        async with SharedStage(name, copy(sample[0][which]), sample[0][0]).open(size) as stage:
            for moment in sample:
                stage.state, stage.curtain = copy(moment[which]), Curtain(games.load(name))
                stage.show()
                before = stage.painted
                await stage.press("h")
                assert stage.presenter.scene.view.hand
                uncovered = stage.text
                if Draw("deck") in stage.presenter.scene.legal:
                    await stage.press("space")  # a draw, which its owner alone may see
                await stage.press("tab", "tab", "right")
                stage.board.focus()
                await stage.press("h")
                assert stage.presenter.scene.view.hand is None
                remembered = dict(stage.board.cursor.left_at)  # where Tab would take the next person
                seen.append((before, (stage.painted, remembered), uncovered))
        return seen

    for real, redealt in zip(await screens(1), await screens(2), strict=True):
        assert real[:2] == redealt[:2]
        assert real[2] != redealt[2], "the twins must differ where it is allowed"


@pytest.mark.parametrize("name", games.NAMES)
async def test_the_log_and_its_dialog_keep_nothing_of_the_hand_that_was_showing(name):
    """A whole game is shown twice. Each move is logged with its maker's hand up, and then that is hidden."""
    steps = list(moments(name, 3, with_events=True))

    async def traces(which):
        painted, worded_from = [], []
        async with SharedStage(name, steps[0][which], steps[0][0]).open(LARGE) as stage:
            history = stage.presenter.state.history
            note = history._note
            history._note = lambda scene, *rest: (worded_from.append(scene), note(scene, *rest))
            for step in steps[1:]:
                stage.state, events = step[which], step[-1]
                if events:
                    mover = scenes(stage.rules, stage.state)[getattr(events[0], "seat", 0)]
                    shared = Shared(stage.rules.view(stage.state, None), mover.seat)
                    stage.presenter.show(replace(mover, shared=shared), events)
                stage.show()
                painted.append(stage.painted)
            stage.push_screen(LogDialog(stage.presenter.state.log, stage.presenter.footnotes))
            await until(lambda: stage.screen.is_modal and stage.screen.is_mounted)
            return painted, str(stage.screen.query_one("#page", Prose).content), worded_from

    (painted, dialog, worded_from), redealt = await traces(1), await traces(2)
    assert dialog.count("\n") > 5
    assert dialog == redealt[1]
    assert painted == redealt[0]
    assert worded_from == redealt[2], "a sentence that is added later could leak"


@pytest.mark.parametrize("name", games.NAMES)
def test_refusals_are_the_same_whatever_the_hands(name):
    sharing = games.load(name).sharing
    for rules, state, twin in moments(name, 1):
        scene = covered(name, rules, state)
        curtain = Curtain(games.load(name))
        curtain.follow(scenes(rules, state), [])
        for move in {move for it in (state, twin) for n in SEATS for move in rules.legal(it, n)}:
            if move not in scene.legal:
                with pytest.raises(Refusal) as refused:
                    curtain.choose(move, scene)
                assert str(refused.value) == sharing.why_not(covered(name, rules, twin), move)


def moment_of(step):
    found = (it for seed in range(20) for it in moments("cookoff", seed) if it[1].step == step)
    rules, state, _ = next(it for it in found if step != "burn" or len(it[1].undecided) == 2)
    return state, rules


async def test_the_cards_turn_over_at_the_first_flip_and_the_pantry_stays_put():
    async with SharedStage("cookoff", *moment_of("flip")).open(LARGE) as stage:
        tile = stage.board.laid_out.targets["pantry", "C4"].region
        assert "Ann's turn. Others, look away." in stage.text
        await stage.press("enter")
        assert stage.presenter.scene.view.hand == stage.state.chefs[0].hand
        assert stage.board.laid_out.targets["pantry", "C4"].region == tile
        await stage.press("c", "4")
        assert stage.presenter.scene.view.hand is None
        assert stage.state.pantry["C4"] in stage.text
        await stage.press("c", "5")
        await stage.press("h")
        assert stage.presenter.scene.view.hand == stage.state.chefs[0].hand
        assert stage.state.face_up == ["C4", "C5"]


async def test_showing_the_cards_in_mid_turn_points_at_a_dish_that_is_ready():
    def can_cook_early(rules, state):
        kinds = {type(move) for move in rules.legal(state, state.turn)}
        return {moves.Cook, moves.Flip} <= kinds

    found = (it[:2] for seed in range(20) for it in moments("cookoff", seed))
    rules, state = next(it for it in found if can_cook_early(*it))
    async with SharedStage("cookoff", state, rules).open() as stage:
        await stage.press("h")
        assert stage.board.cursor.at == ("buttons", "cook")


async def test_after_the_last_flip_enter_shows_the_cards_and_does_not_end_the_turn():
    async with SharedStage("cookoff", *moment_of("flip")).open() as stage:
        await stage.press(*"a1a2a3a4")
        await stage.press("enter")
        assert (len(stage.state.face_up), stage.presenter.scene.seat) == (4, 0)


async def test_to_the_counter_hands_the_screen_over_and_back():
    state, rules = moment_of("give")
    chef, asked = state.turn, state.asked
    async with SharedStage("cookoff", state, rules).open() as stage:
        assert f"{NAMES[asked]} must give up a recipe. Others, look away." in stage.text
        await stage.press("enter")
        assert stage.presenter.scene.seat == asked
        await stage.press("enter")
        assert (state.step, stage.presenter.scene.view.hand) == ("flip", None)
        assert Look(chef) in stage.presenter.scene.legal


@pytest.mark.parametrize("size", [PORTRAIT, SMALL])
async def test_burn_is_offered_by_name_to_those_who_hold_one_and_those_who_do_not(size):
    state, rules = moment_of("burn")
    has, lacks = state.undecided
    state.chefs[has].hand, state.chefs[lacks].hand = [BURN], []
    async with SharedStage("cookoff", state, rules).open(size) as stage:
        assert all(word in "".join(stage.lines[-3:]) for word in (NAMES[has], NAMES[lacks], "Nobody"))
        await stage.press(str(lacks + 1))
        assert f"{NAMES[lacks]} holds no Burn! card." in stage.text
        await stage.press(str(has + 1))
        assert stage.made[-1] == (has, moves.Burn())
        assert stage.presenter.scene.view.hand is None


@pytest.mark.parametrize("key", ["enter", "space", "p"])
async def test_one_press_says_that_nobody_burns(key):
    state, rules = moment_of("burn")
    rivals = state.undecided[:]
    async with SharedStage("cookoff", state, rules).open() as stage:
        await stage.press(key)
        assert stage.made == [(seat, moves.Pass()) for seat in rivals]


@pytest.mark.parametrize("name", games.NAMES)
def test_with_open_hands_each_hand_shows_on_its_owners_turn(name):
    curtain = Curtain(games.load(name))
    for rules, state, _ in moments(name, 2):
        curtain.follow(scenes(rules, state), [])
        scene, owner = curtain.scene(open_hands=True), getattr(state, "asked", None)
        assert scene.view == rules.view(state, state.turn if owner is None else owner)
        assert not any(isinstance(move, Look | Cover) for move in scene.legal)
        assert any(isinstance(move, Interrupt) for move in scene.legal) == (state.step == "burn")


@pytest.mark.parametrize("key", ["enter", "h"])
@pytest.mark.parametrize("gap", [0.03, 0.1, 0.25])
async def test_a_held_key_never_uncovers_the_next_hand(key, gap):
    rules, state, _ = next(it for it in moments("rummy", 0) if it[1].step == "discard")
    async with SharedStage("rummy", state, rules).open() as stage:

        async def look_after(seconds):
            stage.clock.wait(seconds)
            await stage.press(key)
            return stage.presenter.scene.view.hand

        stage.clock.stop()
        stage.show(play_legal(rules, state, state.turn, rules.legal(state, state.turn)[-1]))
        assert not any([await look_after(0.66), *[await look_after(gap) for _ in range(30)]])
        assert await look_after(0.8)


@pytest.mark.parametrize("on_counter", [True, False])
async def test_with_the_cards_down_space_cooks_what_all_can_see_and_otherwise_ends_the_turn(on_counter):
    """It never reaches into the hand, whether for the recipe or for Extra Goodies."""
    counter = ["Caprese"] if on_counter else ["Grilled Cheese"]
    state = deals.cookoff(
        ["Pizza", "Extra Goodies"], [BURN], [BURN], face_up=["B6", "C4", "E2", "D5"], counter=counter
    )
    async with SharedStage("cookoff", state, rules_of("cookoff", look_time="0")).open(SMALL) as stage:
        assert stage.board.cursor.at == ("buttons", "look")
        assert ("Cook Caprese (Space)" if on_counter else "End turn (Space)") in stage.text
        await stage.press("space", "up")
        assert (state.step, state.turn) == (("burn", 0) if on_counter else ("flip", 1))
        assert {"Pizza", "Extra Goodies"} <= {*state.chefs[0].hand}
        assert stage.presenter.scene.view.hand is None
