import re
from dataclasses import replace

import pytest

from kitchen_tui import games
from kitchen_tui.games.cookoff import events as cookoff
from kitchen_tui.games.rummy import events as rummy
from kitchen_tui.games.scene import AutoMove
from tests.support.play import play_legal, rules_of, scene_of, wander

each_game = pytest.mark.parametrize("name", games.NAMES)


def lesson_scenes(name, seat=0):
    """Every scene of the guided game, with the events that led to it."""
    lesson = games.load(name).lesson
    rules = rules_of(name, **lesson.settings)
    state = lesson.deal(rules)
    seen = [(scene_of(rules, state, seat, 2), [])]
    for cue in lesson.cues:
        events = play_legal(rules, state, cue.seat, cue.move)
        seen.append((scene_of(rules, state, seat, 2), events))
        while timers := rules.timers(state):
            events = rules.apply(state, None, timers[0].move)
            seen.append((scene_of(rules, state, seat, 2), events))
    return seen


def history_of(name, seen):
    history = games.load(name).history()
    for scene, events in seen:
        history.see(scene, events)
    return history


def told(history):
    return [turn.told().text for turn in history.turns]


def test_a_turn_of_cookoff_is_told_with_cause_and_effect_together():
    assert told(history_of("cookoff", lesson_scenes("cookoff"))) == [
        "You cooked nothing and put Paella on the counter.",
        "You burned Bob's Omelette!",
        "You served Grilled Cheese for $2!",
        "Bob cooked nothing.",
        "You played To the Counter. Bob gave up Omelette. You played Extra Flip. "
        "Bob burned your Omelette! You served Paella with 1 Extra Goodies for $4!",
    ]


def test_a_dish_that_took_extra_goodies_is_told_with_them():
    scene = lesson_scenes("cookoff")[0][0]
    events = [cookoff.Claimed(0, "Paella", 1), cookoff.Served(0, "Paella", 4)]
    events += [cookoff.Claimed(0, "Omelette", 0), cookoff.Served(0, "Omelette", 2)]
    assert told(history_of("cookoff", [(scene, []), (scene, events)])) == [
        "You served Paella with 1 Extra Goodies for $4! You served Omelette for $2!"
    ]


def test_a_turn_of_rummy_is_told_without_the_card_that_was_drawn():
    assert told(history_of("rummy", lesson_scenes("rummy")))[:3] == [
        "You drew and threw 1/2 cup Sugar.",
        "Bob took 1/2 cup Sugar. Bob finished Custard! Bob threw 1/2 cup Butter.",
        "You took 1/2 cup Butter. You finished Shortbread! You swapped 1 cup Milk for Bob's wildcard. "
        "You threw 1 cup Berries.",
    ]


def test_the_clocks_part_of_a_turn_is_its_own_sentence():
    deal, drew, (scene, events), *_ = lesson_scenes("rummy")
    history = history_of("rummy", [deal, drew, (replace(scene, auto=AutoMove(0, "clock")), events)])
    assert told(history)[0] == "You drew. The clock moved for you. You threw 1/2 cup Sugar."


@pytest.mark.parametrize(
    ("name", "whole", "partial"),
    [
        (
            "cookoff",
            [
                "You: best dish Paella, remembered 5 of 5 tiles, 1 Burn!, 1 Extra Goodies.",
                "Bob: 1 Burn!, flipped 4 tiles.",
            ],
            ["You: best dish Paella, 1 Extra Goodies.", "Bob: still had 1 card in hand."],
        ),
        (
            "rummy",
            [
                "You: best dish Shortbread, won 1 wildcard, took 1 discard.",
                "Bob: best dish Custard, took 1 discard.",
            ],
            ["You: best dish Shortbread.", "Bob: best dish Custard."],
        ),
    ],
)
def test_the_ending_counts_only_what_was_seen_from_the_deal(name, whole, partial):
    seen = lesson_scenes(name)
    last, history = seen[-1][0], history_of(name, seen)
    assert history.remarks(last) == whole
    history.interrupt()
    assert history.remarks(last) == partial
    for start in range(1, len(seen)):
        late = history_of(name, [(seen[start][0], []), *seen[start + 1 :]])
        assert late.remarks(last) == partial


@each_game
@pytest.mark.parametrize("seed", range(3))
def test_any_game_is_told_alike_whatever_is_held_names_no_place_and_is_counted_right(name, seed):
    rules = rules_of(name)
    steps = wander(name, rules, 3, f"history {seed}")

    def seen_by(seat):
        moments = [(steps[0].before, []), *((step.after, step.events) for step in steps)]
        return [(replace(scene_of(rules, state, seat, 3), seat=None), events) for state, events in moments]

    watched, history = seen_by(None), history_of(name, seen_by(1))
    assert told(history) == told(history_of(name, watched))
    assert not re.search(r"\b[A-F][1-7]\b", " ".join(told(history)))
    coups = [e.seat for step in steps for e in step.events if isinstance(e, cookoff.Burned | rummy.Swapped)]
    for seat in range(3):
        remark = ", ".join(history.remark(watched[-1][0], seat))
        counted = re.search(r"(\d+) (Burn!|wildcard)", remark)
        assert remark
        assert (int(counted[1]) if counted else 0) == coups.count(seat)
