"""Recipe Rummy's rulebook, rule by rule."""

from collections import Counter

import pytest

from kitchen_tui.games.rummy import events, wording
from kitchen_tui.games.rummy.deck import WILDCARD
from kitchen_tui.games.rummy.moves import Discard, Draw, LayDown, Swap
from kitchen_tui.games.rummy.state import Cook
from kitchen_tui.games.rummy.view import Dish
from tests.support.play import default_deck, play_legal, rules_of, scene_of

ANN, BOB = range(2)
MILK, EGG, EGGS, SUGAR = "1 cup Milk", "1 Egg", "2 Eggs", "1/2 cup Sugar"
FLOUR, BERRIES, BUTTER, CHOCOLATE = "1 cup Flour", "1 cup Berries", "1/2 cup Butter", "1 cup Chocolate"
CUSTARD = [MILK, MILK, EGGS, SUGAR]
TRUFFLES = [CHOCOLATE, CHOCOLATE, BUTTER, MILK]


class Table:
    """Ann, to play, is making Custard. Bob has laid down Scones. Piles are given top first."""

    def __init__(self, cards, deck=(), discards=(), recipes=("Truffles",), wildcards=()):
        self.rules = rules_of("rummy")
        self.state = self.rules.deal(2, ANN, "rules")
        bob = Cook("Berry Fool", [FLOUR] * 4, 4, [Dish("Scones", tuple(wildcards))])
        self.state.cooks = [Cook("Custard", list(cards), 2), bob]
        self.state.draw_pile = list(reversed(deck))
        self.state.discard_pile = list(reversed(discards))
        self.state.recipe_pile = list(reversed(recipes))

    def play(self, *moves):
        return [
            event for move in moves for event in play_legal(self.rules, self.state, self.state.turn, move)
        ]

    def scene(self, seat=ANN):
        return scene_of(self.rules, self.state, seat, 2)

    def view(self, seat=ANN):
        return self.scene(seat).view

    def refusal(self, move, seat=ANN):
        assert move not in self.scene(seat).legal
        return wording.why_not(self.scene(seat), move)


def test_r1_a_card_is_one_measure_of_one_ingredient_or_a_wildcard():
    rules = rules_of("rummy")
    card = rules.deck.card["2 cups Flour"]
    assert (card.ingredient, card.measure) == ("Flour", "2 cups")
    state = rules.deal(2, ANN, "deal")
    dealt = Counter(state.draw_pile + state.cooks[ANN].cards + state.cooks[BOB].cards)
    assert (dealt[WILDCARD], dealt[EGG], dealt[EGGS], dealt.total()) == (8, 12, 15, 157)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("2 Eggs", (EGGS,)),
        ("4 Eggs", (EGGS, EGGS)),
        ("3 cups Flour", ("2 cups Flour", FLOUR)),
        ("1 cup Butter", ("1 cup Butter",)),
        ("1 1/2 cups Butter", ("1 cup Butter", BUTTER)),
    ],
)
def test_r2_a_line_takes_the_largest_measures(text, cards):
    lines = [line for recipe in default_deck("rummy").recipes for line in recipe.lines]
    assert {line.cards for line in lines if line.text == text} == {cards}


def why_spare(table, card):
    scene = table.scene()
    reason = wording.spare_reason(scene.deck, scene.view.hand, card)
    opening = f"{card} is spare: {scene.view.hand.recipe} "
    assert reason.startswith(opening)
    return reason.removeprefix(opening).removesuffix(".")


def test_r2_two_single_eggs_do_not_fill_two_eggs_and_the_cook_is_told_why():
    table = Table([MILK, MILK, SUGAR, EGG], deck=[EGG])
    table.play(Draw("deck"))
    assert table.view().hand.spare == [EGG, EGG]
    assert table.refusal(LayDown()) == "Custard still needs 2 Eggs."
    assert why_spare(table, EGG) == "needs one 2 Eggs card; two 1 Egg cards don't count"


@pytest.mark.parametrize(
    ("card", "why"),
    [
        (FLOUR, "needs no Flour"),
        (MILK, "already has two 1 cup Milk cards"),
        (EGG, "needs one 2 Eggs card; a 1 Egg card doesn't count"),
        (WILDCARD, "has every card it needs"),
    ],
)
def test_r2_every_spare_card_has_its_reason(card, why):
    assert why_spare(Table([*CUSTARD, card]), card) == why


@pytest.mark.parametrize(("recipe", "corner"), [("Custard", 4), ("Berry Muffins", 6), ("Wedding Cake", 7)])
def test_r3_the_corner_number_is_the_sum_of_the_brackets(recipe, corner):
    assert default_deck("rummy").recipe[recipe].corner == corner


def test_r4_each_cook_has_a_secret_recipe_and_its_corner_number_of_cards():
    rules = rules_of("rummy")
    state = rules.deal(3, 2, "deal")
    recipes = [rules.view(state, seat).hand.recipe for seat in range(3)]
    watched = rules.view(state, None)
    assert len(set(recipes)) == 3
    assert [cook.cards for cook in watched.cooks] == [rules.deck.recipe[name].corner for name in recipes]
    assert (watched.hand, watched.discard_top, watched.recipe_pile) == (None, None, 13)
    assert [rules.legal(state, seat) for seat in range(3)] == [[], [], [Draw("deck")]]


def test_r5_real_cards_fill_lines_first_and_wildcards_fill_what_is_left():
    table = Table([WILDCARD, FLOUR, MILK, SUGAR], deck=[MILK])
    assert (table.view().hand.filled, table.view().hand.spare) == ([MILK, WILDCARD, None, SUGAR], [FLOUR])
    table.play(Draw("deck"))
    assert (table.view().hand.filled, table.view().hand.spare) == ([MILK, MILK, WILDCARD, SUGAR], [FLOUR])


@pytest.mark.parametrize(("drawn", "spare"), [(EGGS, 1), (BERRIES, 2)])
def test_r5_others_see_the_spare_count_change_only_when_the_turn_ends(drawn, spare):
    table = Table([MILK, MILK, FLOUR, FLOUR], deck=[drawn])
    table.play(Draw("deck"))
    assert table.view(BOB).cooks[ANN].spare == 2
    table.play(Discard(FLOUR))
    assert table.view(BOB).cooks[ANN].spare == spare


@pytest.mark.parametrize(
    ("source", "card", "event"),
    [("deck", EGG, events.Drew(ANN)), ("discard", SUGAR, events.Took(ANN, SUGAR))],
)
def test_r6_a_turn_starts_with_one_card_from_the_top_of_either_pile(source, card, event):
    table = Table([FLOUR] * 4, deck=[EGG, MILK], discards=[SUGAR, BUTTER])
    assert table.refusal(Discard(FLOUR)) == "Draw a card first."
    assert table.refusal(Draw(source), BOB) == "Wait until Ann has finished."
    assert table.play(Draw(source)) == [event]
    assert (table.view().hand.drawn, table.view(BOB).hand.drawn) == (card, None)
    assert table.refusal(Draw("deck")) == "You have already drawn this turn."


def test_r7_the_very_card_buys_a_wildcard_as_often_as_possible_for_use_at_once():
    table = Table([MILK, EGGS, EGG, BUTTER], deck=[FLOUR], wildcards=[BUTTER, EGG])
    assert table.refusal(Swap(EGG, "Scones")) == "Draw a card first."
    table.play(Draw("deck"))
    assert table.refusal(Swap(EGGS, "Scones")) == "No wildcard in that recipe stands for 2 Eggs."
    assert table.play(Swap(EGG, "Scones")) == [events.Swapped(ANN, EGG, BOB, "Scones")]
    table.play(Swap(BUTTER, "Scones"))
    assert table.view().cooks[BOB].dishes == [Dish("Scones", ())]
    assert table.scene().legal == [LayDown()]


def test_r7_a_cook_may_swap_in_their_own_recipe_just_laid():
    table = Table([MILK, MILK, EGGS, WILDCARD], deck=[FLOUR, SUGAR, EGG, EGG, EGG])
    table.play(Draw("deck"), LayDown(), Swap(SUGAR, "Custard"))
    assert WILDCARD in table.view().hand.filled
    assert table.view().cooks[ANN].dishes == [Dish("Custard", ())]


def test_r8_laying_down_follows_the_draw_and_cannot_be_put_off_though_swaps_come_first():
    table = Table(CUSTARD, deck=[EGG], wildcards=[EGG])
    assert table.refusal(LayDown()) == "Draw a card first."
    table.play(Draw("deck"))
    assert table.scene().legal == [Swap(EGG, "Scones"), LayDown()]
    assert table.refusal(Discard(EGG)) == "Custard is complete. Lay it down first."


@pytest.mark.parametrize(
    ("cards", "stood_for", "left"),
    [
        ([WILDCARD, MILK, SUGAR, WILDCARD, FLOUR], [MILK, EGGS], FLOUR),
        ([WILDCARD, *CUSTARD], [], WILDCARD),
        ([WILDCARD] * 5, CUSTARD, WILDCARD),
    ],
)
def test_r8_the_table_records_what_each_wildcard_stands_for(cards, stood_for, left):
    table = Table(cards[:4], deck=[cards[4], *[EGG] * 4])
    table.play(Draw("deck"), LayDown())
    assert table.view(None).cooks[ANN].dishes == [Dish("Custard", tuple(stood_for))]
    assert table.state.cook.cards == [left, *[EGG] * 4]


def test_r9_the_next_recipe_is_sorted_with_the_card_left_over_and_waits_a_turn():
    table = Table(CUSTARD, deck=[CHOCOLATE, *TRUFFLES[1:], FLOUR])
    assert table.play(Draw("deck"), LayDown())[-1] == events.TookRecipe(ANN, 4)
    hand = table.view().hand
    assert (hand.recipe, hand.filled, hand.spare) == ("Truffles", TRUFFLES, [FLOUR])
    assert table.scene().legal == [Discard(FLOUR)]
    assert "only one recipe" in table.refusal(LayDown())


def test_r9_a_recipe_that_came_complete_is_laid_down_next_turn():
    table = Table(CUSTARD, deck=[FLOUR, *TRUFFLES, FLOUR, FLOUR])
    table.play(Draw("deck"), LayDown(), Discard(FLOUR), Draw("deck"), Discard(FLOUR))
    assert table.view().hand.drawn is None
    table.play(Draw("deck"))
    assert table.scene().legal == [LayDown()]


def test_r10_a_turn_ends_with_any_spare_card_and_never_a_needed_one():
    table = Table([MILK, WILDCARD, FLOUR, FLOUR], deck=[EGG])
    table.play(Draw("deck"))
    assert table.scene().legal == [Discard(FLOUR), Discard(EGG)]
    assert table.refusal(Discard(MILK)) == "You need that card for Custard. Discard a spare one."
    table.play(Discard(FLOUR))
    view = table.view(None)
    assert (view.turn, view.discard_top, view.cooks[ANN].cards) == (BOB, FLOUR, 4)


def test_r11_an_empty_deck_is_remade_from_all_but_the_top_discard():
    table = Table([FLOUR] * 4, discards=[MILK, EGG, SUGAR, BUTTER])
    assert table.play(Draw("deck")) == [events.Reshuffled(3), events.Drew(ANN)]
    assert table.state.discard_pile == [MILK]
    assert sorted([*table.state.draw_pile, table.state.drawn]) == sorted([EGG, SUGAR, BUTTER])


def test_r11_each_reshuffle_is_a_new_order():
    table = Table([FLOUR] * 4)
    orders = []
    for _ in range(2):
        table.state.draw_pile, table.state.discard_pile = [], list(table.rules.deck.card)
        table.play(Draw("deck"), Discard(FLOUR))
        orders.append(table.state.draw_pile)
    assert orders[0] != orders[1]


def test_r11_a_deck_that_runs_out_while_drawing_for_a_new_recipe_is_reshuffled():
    table = Table(CUSTARD, deck=[FLOUR, FLOUR], discards=[MILK, EGG, EGG, EGG])
    assert events.Reshuffled(3) in table.play(Draw("deck"), LayDown())
    assert table.state.cook.cards == [FLOUR, FLOUR, EGG, EGG, EGG]
    assert (table.view().draw_pile, table.view().discard_top) == (0, MILK)


def test_r12_the_last_recipe_counts_and_ends_the_game_with_no_discard():
    table = Table(CUSTARD, deck=[FLOUR], recipes=[])
    table.state.cooks[BOB].dishes = []
    assert table.play(Draw("deck"), LayDown())[-1] == events.LaidDown(ANN, Dish("Custard", ()))
    view = table.view()
    assert (view.outcome.winners, view.outcome.reason, view.outcome.stalled) == ([ANN], "last_recipe", False)
    assert (view.discard_top, table.scene().legal) == (None, [])


def test_r12_taking_the_last_recipe_card_does_not_end_the_game():
    table = Table(CUSTARD, deck=[FLOUR] * 5)
    table.play(Draw("deck"), LayDown(), Discard(FLOUR))
    assert (table.view().recipe_pile, table.view().outcome) == (0, None)


@pytest.mark.parametrize(
    ("bobs", "winners", "words"),
    [
        (["Scones", "Truffles"], [BOB], "Bob wins with 2 recipes!"),
        (["Brioche"], [BOB], "Bob wins with 1 recipe and more cards laid!"),
        (["Scones"], [ANN, BOB], "You and Bob share the win with 1 recipe!"),
    ],
)
def test_r12_the_most_recipes_win_and_then_the_most_cards(bobs, winners, words):
    table = Table(CUSTARD, deck=[FLOUR], recipes=[])
    table.state.cooks[BOB].dishes = [Dish(name, ()) for name in bobs]
    table.play(Draw("deck"), LayDown())
    assert (table.view().outcome.winners, wording.status(table.scene())) == (winners, words)


@pytest.mark.parametrize(("lays_down", "turns", "winners"), [(False, 80, []), (True, 81, [ANN])])
def test_r13_forty_turns_each_without_a_recipe_end_the_game(lays_down, turns, winners):
    table = Table(CUSTARD if lays_down else [FLOUR] * 4, deck=[FLOUR] * 10)
    table.state.cooks[BOB].dishes = []
    if lays_down:
        table.play(Draw("deck"), LayDown(), Discard(FLOUR))
    while not table.state.outcome:
        table.play(Draw("deck"), Discard(FLOUR))
    outcome = table.state.outcome
    assert (outcome.reason, outcome.turns, outcome.winners) == ("no_progress", turns, winners)


@pytest.mark.parametrize(("recipes", "pile"), [("all", 13), ("short", 4), ("4", 1)])
def test_the_recipes_option_sets_how_many_are_in_play(recipes, pile):
    rules = rules_of("rummy", recipes=recipes)
    assert rules.obstacle(3) is None
    assert len(rules.deal(3, ANN, "deal").recipe_pile) == pile


@pytest.mark.parametrize("recipes", ["3", "17"])
def test_too_few_or_too_many_recipes_are_an_obstacle(recipes):
    assert "between 4 and 16" in rules_of("rummy", recipes=recipes).obstacle(3)
