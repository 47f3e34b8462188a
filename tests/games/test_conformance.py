"""What every registered game must do, for every number of players."""

import re
from contextlib import suppress
from functools import cache
from random import Random
from typing import NamedTuple, get_args

import msgspec
import pytest

from kitchen_tui import games
from kitchen_tui.games.game import SEATS
from tests.support.kits import KITS, copy
from tests.support.play import packed, play_legal, rules_of, scene_of, wander

JUNK = ["", "[/]junk\x1b[2J", "junk" * 100, -1, 99, [], ["junk", "junk"]]


class Match(NamedTuple):
    name: str
    rules: object
    seats: int
    steps: list

    @property
    def game(self):
        return games.load(self.name)

    @property
    def kit(self):
        return KITS[self.name]

    @property
    def states(self):
        return [self.steps[0].before, *(step.after for step in self.steps)]

    @property
    def onlookers(self):
        return [*range(self.seats), None]

    def scene(self, state, seat):
        return scene_of(self.rules, state, seat, self.seats)


@cache
def played(name, seats):
    rules = rules_of(name)
    return Match(name, rules, seats, wander(name, rules, seats, f"conformance {seats}"))


@pytest.fixture(params=[(name, seats) for name in games.NAMES for seats in SEATS], ids="{0[0]}-{0[1]}".format)
def match(request):
    return played(*request.param)


def attempts(match):
    """Every move that was legal at some point, and each kind with junk in each of its fields."""
    legal = {move: None for s in match.states for n in range(match.seats) for move in match.rules.legal(s, n)}
    junk = []
    for move in {type(move): move for move in legal}.values():
        for field in move.__struct_fields__:
            for value in JUNK:
                with suppress(msgspec.ValidationError):
                    junk.append(msgspec.convert(msgspec.to_builtins(move) | {field: value}, type(move)))
    return [*legal, *junk]


def test_somebody_or_a_timer_has_a_move_until_the_game_ends(match):
    for state in match.states:
        moves = [move for seat in range(match.seats) for move in match.rules.legal(state, seat)]
        assert bool(moves or match.rules.timers(state)) == (state.outcome is None)


def test_every_listed_move_applies_and_keeps_the_pieces(match):
    box = match.kit.box(match.rules)
    for state in match.states[::7]:
        for seat in range(match.seats):
            legal = match.rules.legal(state, seat)
            assert len(set(legal)) == len(legal)
            for move in legal:
                play_legal(match.rules, after := copy(state), seat, move)
                assert after != state
                assert match.kit.pieces(match.rules, after) == box


def test_no_piece_is_made_or_lost(match):
    box = match.kit.box(match.rules)
    for state in match.states:
        assert match.kit.pieces(match.rules, state) == box


def test_any_other_move_has_a_reason_for_its_refusal(match):
    rng, moves = Random(1), attempts(match)
    for state in match.states:
        for seat in {state.turn, rng.choice(match.onlookers)}:
            scene = match.scene(state, seat)
            for move in set(rng.sample(moves, 12)) - set(scene.legal):
                reason = match.game.wording.why_not(scene, move)
                assert re.fullmatch(r"[A-Z][^\x1b]{8,150}\.", reason)
                assert "junk" not in reason
                assert "just now" not in reason, move


def test_the_same_seed_and_moves_give_the_same_game_through_saving_and_restoring(match):
    first = match.steps[0].before
    state = rules_of(match.name).deal(match.seats, first.turn, first.seed)
    assert state == first
    assert match.rules.deal(match.seats, first.turn, "another seed") != msgspec.structs.replace(
        first, seed="another seed"
    )
    for step in match.steps:
        state = msgspec.convert(msgspec.to_builtins(state, str_keys=True), match.game.state_type)
        assert match.rules.apply(state, step.seat, step.move) == step.events
        assert state == step.after


def test_all_that_is_sent_decodes_to_itself(match):
    def sent(value, kind):
        return msgspec.json.decode(msgspec.json.encode(value), type=kind)

    game = match.game
    assert sent(match.rules.deck, game.deck_type) == match.rules.deck
    for step in match.steps:
        scene = match.scene(step.after, step.after.turn)
        assert sent(scene.view, game.view_type) == scene.view
        assert sent(scene.legal, list[game.move_type]) == scene.legal
        assert sent(step.events, list[game.event_type]) == step.events


def test_a_view_stays_as_it_was_when_the_game_moves_on(match):
    for step in match.steps:
        state = copy(step.before)
        view = match.rules.view(state, state.turn)
        match.rules.apply(state, step.seat, step.move)
        assert view == match.rules.view(step.before, step.before.turn)


def test_no_player_can_make_a_timers_move(match):
    for state in match.states:
        for timer in match.rules.timers(state):
            assert not isinstance(timer.move, get_args(match.game.move_type))


def test_the_status_fits_a_line_and_every_sentence_is_plain(match):
    wording = match.game.wording
    for step in match.steps:
        for seat in match.onlookers:
            scene = match.scene(step.after, seat)
            assert len(wording.status(scene)) <= 78
            lines = [line.text for event in step.events if (line := wording.tell(scene, event))]
            for text in [wording.status(scene), *lines]:
                assert re.fullmatch(r"[A-Z0-9][\w $:,.!?'/()]+[.!?]", text)
                assert "None" not in text


def shown(match, state, seat, events):
    """The bytes of everything that a seat gets from a state."""
    scene, wording = match.scene(state, seat), match.game.wording
    words = [wording.status(scene), wording.holding(scene), [wording.tell(scene, e) for e in events]]
    silence = None if seat is None else match.rules.default_answer(state, seat)
    return packed([scene.view, scene.legal, match.rules.timers(state), silence, words])


def check_views(match):
    rng = Random(2)
    for state, events in zip(match.states, [[], *(step.events for step in match.steps)], strict=True):
        for seat in match.onlookers:
            twin = match.kit.redeal(match.rules, state, seat, rng)
            assert shown(match, twin, seat, events) == shown(match, state, seat, events), "a view leaks"


def check_events(match):
    rng = Random(3)
    for before, seat, move, *_ in match.steps:
        events = match.kit.foreseeable(move, match.rules.apply(copy(before), seat, move))
        for knower in (seat, None):
            twin = match.kit.redeal(match.rules, before, knower, rng)
            if seat is None or move in match.rules.legal(twin, seat):
                again = match.kit.foreseeable(move, match.rules.apply(twin, seat, move))
                assert again == events, "an event leaks"


def test_redealing_what_a_seat_may_not_know_changes_nothing_that_it_is_shown(match):
    check_views(match)


def test_events_tell_only_what_the_move_shows(match):
    check_events(match)


def test_a_redeal_is_a_different_game_with_the_same_pieces(match):
    rng, box = Random(4), match.kit.box(match.rules)
    for state in match.states[:-1:5]:
        twin = match.kit.redeal(match.rules, state, rng.choice(match.onlookers), rng)
        assert match.kit.pieces(match.rules, twin) == box
        assert msgspec.structs.replace(twin, seed=state.seed) != state


LEAKS = {
    "cookoff": {
        "the seed": lambda state: state.seed,
        "a face-down tile": lambda state: state.pantry.get("F7"),
        "the next card": lambda state: state.draw_pile[-1:],
        "who holds a Burn!": lambda state: "Burn!" in state.chefs[1].hand,
        "how many have passed": lambda state: len(state.undecided),
        "the order of the holes": lambda state: state.holes,
    },
    "rummy": {
        "the seed": lambda state: state.seed,
        "the next card": lambda state: state.draw_pile[-1:],
        "the next recipe": lambda state: state.recipe_pile[-1:],
        "a rival's recipe": lambda state: state.cooks[1].recipe,
        "who holds a wildcard": lambda state: "Wildcard" in state.cooks[1].cards,
        "the card drawn": lambda state: state.drawn,
    },
}


@pytest.mark.parametrize(("name", "leak"), [(name, leak) for name in games.NAMES for leak in LEAKS[name]])
def test_a_planted_leak_is_caught(name, leak):
    secret, honest = LEAKS[name][leak], played(name, 4)

    class InTimers(type(honest.rules)):
        def timers(self, state):
            return [secret(state)]

    class InEvents(type(honest.rules)):
        def apply(self, state, seat, move):
            return [*super().apply(state, seat, move), secret(state)]

    for leaky, check in ((InTimers, check_views), (InEvents, check_events)):
        rules = rules_of(name)
        rules.__class__ = leaky
        with pytest.raises(AssertionError, match="leaks"):
            check(honest._replace(rules=rules))


@pytest.mark.parametrize("name", games.NAMES)
def test_a_watcher_shown_a_players_view_is_caught(name):
    rules = rules_of(name)
    view = rules.view
    rules.view = lambda state, seat: view(state, seat or 0)
    with pytest.raises(AssertionError, match="a view leaks"):
        check_views(played(name, 2)._replace(rules=rules))
