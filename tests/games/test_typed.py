from dataclasses import replace
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitchen_tui import games
from kitchen_tui.games.api import Move
from kitchen_tui.games.cookoff import moves as cookoff
from kitchen_tui.games.rummy import moves as rummy
from kitchen_tui.games.words import Unclear, command, fold, pick, vocabulary
from kitchen_tui.text import Reader, reading
from tests.games.test_lessons import play_through
from tests.support.play import rules_of, scene_of, wander
from tests.ui.board import deals


def before(name, move):
    """The learner's scene when the lesson last cues this move."""
    return [scene for cue, scene in play_through(name)[0] if cue.move == move][-1]


FIVE_UP = cookoff.Cook("Omelette", ("B2", "B3"))
SWAP = rummy.Swap("1 cup Milk", "Custard")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        *[(typed, cookoff.Flip("C4")) for typed in ("flip c4", "C4", " FLIP  c 4 ", "f c4", "flipc4", "c4.")],
        *[(typed, FIVE_UP) for typed in ("cook omelette", "COOK Omé", "coo o", "cook om with b3, B2")],
        ("cook the omelette", FIVE_UP),
        ("cook paella", cookoff.Cook("Paella", ("A2", "C2", "C3"))),
        ("cook omelette with b2", cookoff.Cook("Omelette", ("B2",))),
        ("cook salade nicoise", cookoff.Cook("Salade Niçoise", ("A2", "B2"))),
        ("cook", ["Say which recipe. Choose Paella or Omelette."]),
        ("cook soufflé", ['No recipe is called "soufflé". Choose Paella or Omelette.']),
        ("flip z9", ["Name a tile by its row and column, from A1 to F7."]),
        ("flip c4 d5", ["Flip one tile at a time, starting with C4."]),
        ("co", ["Did you mean cook or counter?"]),
        ("play Burn!", cookoff.Burn()),
        ("extraflip", cookoff.ExtraFlip()),
        ("to the counter on bob", cookoff.ToTheCounter(1)),
        ("turn back", cookoff.TurnBack()),
        ("discard goodies", ["Omelette is ready. Type cook Omelette, or back to go without it."]),
        ("hand", ["Hand: Extra Goodies."]),
        ("counter", ["Counter: Paella, $4: Rice, Chicken, Fish, Tomato. Omelette, $2: Egg, Cheese."]),
        ("card pizza", ["Pizza, $3: Bread, Tomato, Cheese."]),
        (
            "pantry",
            [
                "Face up: A2 Fish, C2 Rice, C3 Chicken, B2 Egg, B3 Cheese.",
                "35 tiles face down, in rows A to F and columns 1 to 7.",
                "Gone: A1, B1.",
            ],
        ),
        ("juggle", None),
    ],
)
def test_cookoff_words(typed, answer):
    assert games.load("cookoff").typing.answer(before("cookoff", FIVE_UP), typed) == answer


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        *[(typed, rummy.Draw("deck")) for typed in ("draw", "DR", "draw from the deck", "draw a card")],
        *[(typed, rummy.Draw("discard")) for typed in ("take", "draw discard", "take discard")],
        *[(typed, SWAP) for typed in ("swap", "swap milk", "sw 1 milk in cust")],
        *[
            (typed, rummy.Discard("2 cups Flour"))
            for typed in ("discard flour", "di two fl", "discard 2cups")
        ],
        ("discard 1 flour", rummy.Discard("1 cup Flour")),
        *[
            (typed, rummy.Discard("1/2 cup Sugar"))
            for typed in ("discard ½ sugar", "discard half a cup sugar")
        ],
        ("discard 1 cup", ["Which card: 1 cup Milk or 1 cup Berries?"]),
        ("laydown", rummy.LayDown()),
        ("d", ["Did you mean draw or discard?"]),
        ("need", ["Your Chocolate Mousse needs 1 Egg and 1/2 cup Sugar."]),
        ("wild", ["In Bob's Custard: a Wildcard for 1 cup Milk."]),
        ("recipe crepes", ["Crêpes: 1 cup Flour (1), 3 Eggs (2), 2 cups Milk (2)."]),
        ("flip c4", None),
    ],
)
def test_rummy_words(typed, answer):
    assert games.load("rummy").typing.answer(before("rummy", SWAP), typed) == answer


def test_naming_a_card_or_dish_that_is_not_there_plays_nothing():
    scene = before("rummy", rummy.Draw("discard"))
    for typed in ("take milk", "take the milk"):
        assert games.load("rummy").typing.answer(scene, typed) == ["The top discard is 1/2 cup Butter."]
    scene = before("cookoff", cookoff.Burn())
    assert games.load("cookoff").typing.answer(scene, "burn pizza") == [
        'The dish being cooked is Omelette, not "pizza".'
    ]


@pytest.mark.parametrize("name", games.NAMES)
@pytest.mark.parametrize("seats", [2, 4])
def test_every_legal_move_can_be_typed_and_every_question_is_put(name, seats):
    typing, rules = games.load(name).typing, rules_of(name)
    for step in wander(name, rules, seats, "typed")[:150]:
        if step.seat is not None:
            scene = scene_of(rules, step.before, step.seat, seats)
            assert typing.briefing(scene)[-1].startswith("Type ")
            for move in scene.legal:
                assert typing.answer(scene, typing.spell(scene, move)) == move


@pytest.mark.parametrize(("name", "move"), [("cookoff", FIVE_UP), ("rummy", SWAP)])
def test_nothing_typed_raises(name, move):
    typing, seated = games.load(name).typing, before(name, move)
    watching = replace(seated, seat=None, legal=[], view=watchers_view(name))
    verbs = vocabulary(import_module(f"kitchen_tui.games.{name}.typed").VERBS)
    words = st.sampled_from([*verbs, "with", "in", "c4", "1/2", "milk", "no tiles"]) | st.text(max_size=4)

    @settings(max_examples=150, derandomize=True, deadline=None, database=None)
    @given(st.lists(words, max_size=4).map(" ".join))
    def check(typed):
        for scene in (seated, watching):
            assert isinstance(typing.answer(scene, typed), Move | list | None)

    check()


def watchers_view(name):
    rules = rules_of(name)
    return rules.view(rules.deal(2, 0, "watch"), None)


def test_fold():
    assert fold("  Salade NIÇOISE! ") == "salade nicoise"
    assert fold("Shepherd's Pie") == "shepherds pie"
    assert fold("2 Œufs") == "2 oeufs"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ann", "Ann"),
        ("anna", "Anna"),
        ("René", "René"),
        ("Rene", "Rene"),
        ("美", "美玲"),
        ("🦊", "🦊"),
        ("!!", "!!"),
    ],
)
def test_any_name_can_be_picked(typed, name):
    assert pick(typed, "person", ["Anna", "Ann", "René", "Rene", "美玲", "🦊", "!!"]) == name


def test_a_name_in_full_beats_a_likelier_one_cut_short():
    assert pick("fish", "card", ["Fish Pie"], ["Fish"]) == "Fish"
    with pytest.raises(Unclear, match=r"Which card: Fish Pie or Fish Taco\?"):
        pick("fish", "card", ["Fish Pie", "Fish Taco"])


def test_a_command_keeps_the_rest_as_typed():
    assert command("SAY :) Olé!", {"say": 1}) == (1, ":) Olé!")


@pytest.mark.parametrize("hints", [True, False])
def test_only_hints_name_a_swap_or_the_use_of_a_discard(hints):
    game, rules, state = games.load("rummy"), rules_of("rummy"), deals.rummy_midgame()
    state.discard_pile = ["2 Eggs"]
    assert (
        "(needed)" in game.typing.briefing(replace(scene_of(rules, state, 0, 3), hints=hints))[-1]
    ) == hints
    state.step = "discard"
    assert ("swap" in game.typing.briefing(replace(scene_of(rules, state, 0, 3), hints=hints))[-1]) == hints


@pytest.mark.parametrize("typed", ["done", "end", "discard paella"])
def test_only_back_gives_up_a_ready_dish(typed):
    scene = scene_of(rules_of("cookoff"), deals.cookoff_midgame(), 0, 3)
    answer = games.load("cookoff").typing.answer(scene, typed)
    assert answer == ["Pizza is ready. Type cook Pizza, or back to go without it."]


@pytest.mark.parametrize(
    ("language", "name", "move", "lines"),
    [
        ("en", "cookoff", cookoff.Discard("Paella"), ["discard the paella"]),
        ("de", "cookoff", cookoff.Flip("A1"), ["Deck A1 auf.", "a1 aufdecken"]),
        ("de", "cookoff", cookoff.Discard("Paella"), ["wirf die Paella ab", "Paella abwerfen"]),
        ("de", "cookoff", cookoff.Burn(), ["Lass mein Omelett anbrennen", "anbrennen lassen"]),
        ("de", "cookoff", cookoff.ExtraFlip(), ["Spiel den Extra-Blick"]),
        ("de", "cookoff", cookoff.TurnBack(), ["nicht kochen", "deck die Plättchen zu"]),
        ("de", "cookoff", FIVE_UP, ["Koch das Omelett", "Omelett mit B2 und B3 kochen"]),
        ("de", "rummy", SWAP, ["1 Tasse Milch tauschen"]),
        ("de", "rummy", rummy.Draw("deck"), ["vom Stapel ziehen", "eine Karte ziehen"]),
        ("de", "rummy", rummy.Discard("1/2 cup Sugar"), ["wirf die halbe Tasse Zucker ab"]),
        ("fr", "cookoff", cookoff.Burn(), ["Brûle mon Omelette"]),
        ("fr", "cookoff", FIVE_UP, ["cuisine l'Omelette", "cuisine l’omelette"]),
        ("fr", "rummy", rummy.Discard("1/2 cup Sugar"), ["jette ma demi-tasse de sucre"]),
        ("es", "cookoff", cookoff.Flip("A1"), ["destapar la ficha a1"]),
        ("es", "cookoff", cookoff.Discard("Paella"), ["descarto la paella"]),
        ("es", "cookoff", FIVE_UP, ["cocinar el omelette"]),
        ("es", "cookoff", cookoff.ToTheCounter(1), ["jugar a la barra"]),
        ("es", "rummy", rummy.Draw("deck"), ["robo una carta"]),
        ("es", "rummy", rummy.Discard("1/2 cup Sugar"), ["tirar media taza de azúcar"]),
        ("pt", "cookoff", cookoff.Flip("A1"), ["virar a peça a1"]),
        ("pt", "cookoff", cookoff.Burn(), ["queimar a omelete"]),
        ("pt", "cookoff", cookoff.EndTurn(), ["passar a vez"]),
        ("pt", "rummy", rummy.Discard("1 cup Berries"), ["descartar os morangos"]),
        ("pt", "rummy", SWAP, ["troco o leite"]),
    ],
)
def test_a_move_may_be_typed_as_it_would_be_said(language, name, move, lines):
    scene = before(name, FIVE_UP if move == cookoff.TurnBack() else move)
    with reading(Reader(language)):
        assert [games.load(name).typing.answer(scene, typed) for typed in lines] == [move] * len(lines)


def test_a_verb_with_a_gap_needs_all_its_words_in_full():
    verbs = {"wirf … ab": 1, "… kochen": 2}
    assert command("WIRF 2 Eier ab!", verbs) == (1, "2 Eier")
    assert [command(typed, verbs) for typed in ("wirf", "wirf Eier", "Eier ab", "Pizza koch")] == [None] * 4
