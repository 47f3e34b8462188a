from collections import Counter

import pytest

from kitchen_tui import games
from kitchen_tui.games.cookoff import events as cookoff
from kitchen_tui.games.rummy import events as rummy
from kitchen_tui.games.rummy.deck import WILDCARD
from tests.support.kits import KITS
from tests.support.play import play_legal, rules_of, scene_of

each_game = pytest.mark.parametrize("name", games.NAMES)


def play_through(name):
    """Play every cue. Gives the learner's scenes, the events and the last state."""
    lesson = games.load(name).lesson
    rules = rules_of(name, **lesson.settings)
    state, scenes, events = lesson.deal(rules), [], []
    for cue in lesson.cues:
        assert cue.move in rules.legal(state, cue.seat), cue
        scenes += [(cue, scene_of(rules, state, 0, 2))] if cue.seat == 0 else []
        events += play_legal(rules, state, cue.seat, cue.move)
        while timers := rules.timers(state):
            events += rules.apply(state, None, timers[0].move)
    return scenes, events, state


@each_game
def test_every_cue_is_legal_in_turn_and_the_learner_wins(name):
    _, _, state = play_through(name)
    assert games.load(name).lesson.cues[0].seat == 0
    assert state.outcome.winners == [0]
    assert not state.outcome.stalled


@each_game
def test_the_deal_is_fixed_and_adds_no_piece(name):
    lesson, kit = games.load(name).lesson, KITS[name]
    rules = rules_of(name, **lesson.settings)
    play_through(name)
    assert lesson.deal(rules) == lesson.deal(rules)
    pieces = kit.pieces(rules, lesson.deal(rules))
    assert not pieces - kit.box(rules)
    assert pieces.total() == kit.pieces(rules, rules.deal(2, 0, "any")).total()


@each_game
def test_the_words_fit_every_screen_and_name_no_key(name):
    lesson = games.load(name).lesson
    for words in [*(cue.say for cue in lesson.cues), lesson.closing]:
        assert 0 < len(words) <= 150, words
        assert words.isascii()
        assert not {"press", "enter", "click", "key", "type"} & set(words.lower().split())
    assert all(len(cue.say) <= 40 for cue in lesson.cues if cue.seat == 1)


@each_game
def test_each_cue_can_be_typed_as_it_is_spelled(name):
    typing = games.load(name).typing
    for cue, scene in play_through(name)[0]:
        assert typing.answer(scene, typing.spell(scene, cue.move)) == cue.move


def test_cookoff_covers_the_counter_and_every_action_card():
    _, events, state = play_through("cookoff")
    for event in (
        cookoff.Discarded(0, "Paella"),
        cookoff.Burned(0, 1, "Omelette"),
        cookoff.Served(0, "Grilled Cheese", 2),
        cookoff.Asked(0, 1),
        cookoff.PlayedExtraFlip(0),
        cookoff.Burned(1, 0, "Omelette"),
        cookoff.Claimed(0, "Paella", goodies=1),
    ):
        assert event in events
    assert state.chefs[0].dishes[-1].goodies == ("Tomato",)
    flips = Counter(event.at for event in events if isinstance(event, cookoff.Flipped))
    assert flips["A1"] == flips["B1"] == 2  # remembered from one's own flip, and from a rival's


def test_rummy_covers_both_piles_measures_and_wildcards():
    scenes, events, _ = play_through("rummy")
    for event in (
        rummy.Drew(0),
        rummy.Took(0, "1/2 cup Butter"),
        rummy.Swapped(0, "1 cup Milk", 1, "Custard"),
    ):
        assert event in events
    cue, scene = scenes[1]
    assert scene.deck.recipe["Shortbread"].lines[0].cards == ("2 cups Flour", "1 cup Flour")
    assert "1 cup Sugar" in scene.view.hand.filled
    assert cue.move.card == "1/2 cup Sugar"
    hand = scenes[-2][1].view.hand
    assert (hand.filled.count(WILDCARD), hand.filled.count(None)) == (1, 1)
    assert [event.seat for event in events if isinstance(event, rummy.LaidDown)] == [1, 0, 0]


@each_game
def test_a_step_is_found_by_its_number(name):
    lesson = games.load(name).lesson
    for made, cue in enumerate(lesson.cues):
        number = lesson.step_after(made)
        assert lesson.words(number) == cue.say
        assert lesson.cue(number) == [it for it in lesson.cues if it.say == cue.say][-1]
    over = lesson.step_after(len(lesson.cues))
    assert (lesson.cue(over), lesson.cue(None), lesson.words(over)) == (None, None, lesson.closing)
