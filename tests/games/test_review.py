"""Every moment of a review is played out by the real rules, to see that it does what it says."""

from functools import cache
from random import Random

import pytest

from kitchen_tui import games
from kitchen_tui.games.cookoff import events as cookoff_events
from kitchen_tui.games.cookoff import moves as cookoff
from kitchen_tui.games.review import MOST_SHOWN, highlights
from kitchen_tui.games.rummy import moves as rummy
from kitchen_tui.table.client.replay import Replay
from tests.support.cookoff import ANN, BOB, GRILLED, MEI, Table
from tests.support.kits import KITS, copy
from tests.support.play import Step, play_legal, rules_of, wander
from tests.support.records import bots_play, record_of

SEEDS = range(30)
SETTINGS = {"cookoff": [{}, {"look_time": "0"}, {"actions": "off"}], "rummy": [{"recipes": "short"}]}
KINDS = {
    "cookoff": {"missed_dish", "missed_goodies", "missed_burn", "gave_away", "unused_flip"},
    "rummy": {"missed_discard", "missed_swap", "missed_wildcard", "wasted_draw"},
}


class Reviewed:
    def __init__(self, name, steps, seats, **settings):
        self.name, self.steps, self.seats, self.settings = name, steps, range(seats), settings
        self.rules = rules_of(name, **settings)
        self.replay = Replay(record_of(name, steps, seats, **settings))
        self.moments = [moment for seat in self.seats for moment in self.replay.moments(seat)]

    def state_at(self, step):
        return copy(self.steps[step - 1].after if step else self.steps[0].before)

    def events(self, start=0, end=None):
        return [event for step in self.steps[start:end] for event in step.events]

    def rest_of_turn(self, moment):
        turn = self.state_at(moment.step).turns
        return [step for step in self.steps[moment.step :] if step.before.turns == turn]


@cache
def reviewed(name, seed):
    seats, settings = 2 + seed % 5, SETTINGS[name][seed % len(SETTINGS[name])]
    steps = wander(name, rules_of(name, **settings), seats, f"review {seed}", whim=[0, 0.1, 0.3][seed // 10])
    return Reviewed(name, steps, seats, **settings)


def serve(rules, state):
    """Let a claim stand, and return what happened."""
    happened = []
    while state.claim:
        happened += rules.apply(state, None, rules.timers(state)[-1].move)
    return happened


def check_cookoff(game, moment, text):
    rules, seat, state = game.rules, moment.seat, game.state_at(moment.step)
    recipe, before, last = rules.deck.recipe.get(moment.recipe), copy(state), moment.moves[-1]
    happened = [event for move in moment.moves for event in play_legal(rules, state, seat, move)]
    flipped = [it for it in game.events(end=moment.step) if isinstance(it, cookoff_events.Flipped)]
    shown = {it.at: it.ingredient for it in flipped if it.at in before.pantry}
    really = [(step.seat, step.move) for step in game.rest_of_turn(moment)]
    assert ((seat, last) in really) == moment.is_praise
    if isinstance(last, cookoff.Cook):
        assert cookoff_events.Served(seat, recipe.name, recipe.price) in happened + serve(rules, state)
    if moment.kind in ("missed_dish", "missed_goodies"):
        assert {*last.tiles} <= shown.keys()
        assert all(at in text for at in last.tiles)
        assert (len(last.tiles) == len(recipe.needs)) == (moment.kind == "missed_dish")
        assert moment.decisive == bool(state.outcome and state.outcome.winners == [seat])
        assert recipe.name not in [move.recipe for _, move in really if isinstance(move, cookoff.Cook)]
    elif last == cookoff.Burn():
        assert cookoff_events.Burned(seat, moment.rival, recipe.name) in happened
        if moment.is_miss:
            end = game.steps[-1].after
            assert (end.outcome.winners, end.chef.dishes[-1].recipe) == ([moment.rival], recipe.name)
    elif moment.kind == "unused_flip":
        assert last.at not in shown
        assert really[0] == (seat, cookoff.TurnBack())
        assert game.replay.scene_of(moment, is_you=True).view.revealed is None
    elif moment.kind == "gave_away":
        assert really == [(seat, cookoff.Discard(recipe.name))]
        assert recipe.name in state.chefs[seat].hand
        assert all([*shown.values()].count(need) >= recipe.needs.count(need) for need in recipe.needs)
        assert cookoff_events.Served(moment.rival, recipe.name, recipe.price) in game.events(moment.step)


def check_rummy(game, moment, text):
    rules, seat, state = game.rules, moment.seat, game.state_at(moment.step)

    def gaps(state):
        return rules.view(state, seat).hand.filled.count(None)

    before, really = copy(state), game.steps[moment.step]
    assert before.cooks[seat].recipe == moment.recipe
    assert (really.move == moment.moves[0]) == moment.is_praise
    for move in moment.moves:
        play_legal(rules, state, seat, move)
    if moment.moves == (rummy.LayDown(),):
        assert state.cooks[seat].dishes[-1].recipe == moment.recipe
        return
    assert moment.card.lower() in text.lower()
    if moment.kind == "wasted_draw":
        assert gaps(really.after) == gaps(before) > 0
        assert rummy.Swap not in {
            type(it) for it in rules.legal(really.after, seat) if it.card == moment.card
        }
    else:
        assert gaps(state) == gaps(before) - 1
        assert moment.decisive == (rummy.LayDown() in rules.legal(state, seat))
    if moment.moves[0] == rummy.Draw("discard"):
        assert before.discard_pile[-1] == moment.card


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", games.NAMES)
def test_every_move_that_is_named_was_legal_and_does_what_is_said(name, seed):
    game = reviewed(name, seed)
    for moment in game.moments:
        text = game.replay.tell(moment)
        assert game.replay.names[moment.seat] in text
        assert text != game.replay.tell(moment, is_you=True)
        if moment.moves:
            assert moment.recipe in text
            {"cookoff": check_cookoff, "rummy": check_rummy}[name](game, moment, text)


@pytest.mark.parametrize("name", games.NAMES)
def test_those_games_have_every_kind_of_moment(name):
    found = {moment.kind for seed in SEEDS for moment in reviewed(name, seed).moments}
    assert found - {"quiet"} == KINDS[name] | {"best_move", "good_move", "luck", "mostly_luck"}


@pytest.mark.parametrize("seed", SEEDS[::5])
@pytest.mark.parametrize("name", games.NAMES)
def test_a_review_is_the_same_whatever_its_player_could_not_see(name, seed):
    game, seat, rng = reviewed(name, seed), 1, Random(seed)
    steps = [it._replace(after=KITS[name].redeal(game.rules, it.after, seat, rng)) for it in game.steps]
    assert steps != game.steps
    twin = Replay(record_of(name, steps, len(game.seats), **game.settings))
    assert twin.moments(seat) == game.replay.moments(seat)


@pytest.mark.parametrize("name", games.NAMES)
def test_each_player_is_shown_a_few_moments_and_only_a_blameless_loser_is_unlucky(name):
    for game in (reviewed(name, seed) for seed in SEEDS):
        winners = game.steps[-1].after.outcome.winners
        for seat in game.seats:
            moments = game.replay.moments(seat)
            kinds, shown = [moment.kind for moment in moments], highlights(moments)
            has_missed = any(moment.is_miss for moment in moments)
            assert shown
            assert len([moment for moment in shown if moment.moves]) <= MOST_SHOWN
            assert has_missed == any(moment.is_miss for moment in shown)
            assert ("best_move" in kinds) == ("best_move" in [moment.kind for moment in shown])
            assert ("luck" in kinds) == bool(winners and seat not in winners and not has_missed)


@pytest.mark.parametrize("name", games.NAMES)
def test_nobody_is_judged_for_what_the_clock_played(name):
    steps = wander(name, rules_of(name), 2, "careless", whim=0.3)
    assert any(moment.is_miss for moment in Replay(record_of(name, steps, 2)).moments(0))
    assert [moment.kind for moment in Replay(record_of(name, steps, 2, auto=[0])).moments(0)] == ["quiet"]


def test_a_cook_who_takes_every_chance_is_told_of_no_miss():
    for seed in "abc":
        replay = Replay(record_of("rummy", bots_play("rummy", ["hard", "easy"], seed), 2))
        assert not any(moment.is_miss for moment in replay.moments(0))
        assert any(moment.kind == "missed_discard" for moment in replay.moments(1))


def test_a_dish_is_missed_only_once_its_tiles_have_been_shown():
    table, steps = Table(ann=["Caprese"], bob=["Grilled Cheese"], actions="off"), []
    table.state.draw_pile, table.state.chefs[BOB].takings = [], 8

    def turn(seat, *moves):
        for move in moves:
            before, events = copy(table.state), table.play(move, seat=seat)
            steps.append(Step(before, seat, move, events, copy(table.state)))

    idle = cookoff.TurnBack(), cookoff.EndTurn()
    turn(ANN, cookoff.Flip("A4"), cookoff.Flip("A5"), *idle)
    turn(BOB, cookoff.Flip("A2"), cookoff.Flip("A6"), *idle)
    turn(MEI, *map(cookoff.Flip, ["A3", "A4", "A5", "A6"]), *idle)
    turn(ANN, cookoff.Flip("A4"), cookoff.Flip("A5"), *idle)
    turn(BOB, cookoff.Flip("A1"), cookoff.Flip("A2"), GRILLED)
    replay = Replay(record_of("cookoff", steps, 3, actions="off", look_time="0"))
    (missed,) = [moment for moment in replay.moments(ANN) if moment.kind == "missed_dish"]
    assert missed.step == 14
    assert replay.tell(missed, is_you=True) == (
        "You could have cooked Caprese for $2: its tiles had all been shown, at A2 and A3."
    )
    assert replay.scene_of(missed, is_you=True).view.revealed == {"A2": "Cheese", "A3": "Tomato"}
    assert [replay.tell(moment) for moment in replay.moments(MEI)] == [
        "Mei missed no clear chance: this loss was the luck of the cards."
    ]
