"""The guided game of Recipe Rummy: three turns, measures, a wildcard, and a win."""

from kitchen_tui.games.game import GUIDE, LEARNER, Cue, Lesson, one_step
from kitchen_tui.games.piles import remainder
from kitchen_tui.games.rummy.deck import WILDCARD
from kitchen_tui.games.rummy.moves import Discard, Draw, LayDown, Swap
from kitchen_tui.games.rummy.rules import Rules
from kitchen_tui.games.rummy.sorting import sort_cards
from kitchen_tui.games.rummy.state import Cook, State
from kitchen_tui.text import mark

HANDS = {
    "Shortbread": ["2 cups Flour", "1 cup Butter", "1 cup Sugar", "1/2 cup Sugar", "1 cup Milk"],
    "Custard": ["1 cup Milk", WILDCARD, "2 Eggs", "1/2 cup Butter"],
}
NEXT_RECIPES = ["Crêpes", "Chocolate Mousse"]
DRAWS = [
    "1 cup Flour",
    *["1 cup Flour", "1 Egg", "1 cup Sugar", "1 cup Berries", "1 cup Butter"],  # with the Crêpes
    *["1 cup Chocolate", "1 cup Chocolate", "2 Eggs", "1 cup Berries", "2 cups Flour"],  # with the Mousse
    "1 cup Milk",
    "1/2 cup Sugar",
]


def deal(rules: Rules) -> State:
    state = rules.deal(2, LEARNER, "lesson")
    cards = state.draw_pile + [card for cook in state.cooks for card in cook.cards]
    held = [card for hand in HANDS.values() for card in hand]
    state.draw_pile = remainder(cards, held + DRAWS) + DRAWS[::-1]
    state.recipe_pile = NEXT_RECIPES[::-1]
    state.cooks = [
        Cook(recipe, hand[:], len(sort_cards(rules.deck.recipe[recipe], hand).spare))
        for recipe, hand in HANDS.items()
    ]
    return state


# Translators: the guide speaks. Name cards as you do under "card", and keep to 150 letters.
CUES = (
    Cue(
        LEARNER,
        Draw("deck"),
        mark(
            "Welcome! Collect the cards for your secret recipe, Shortbread. "
            "Each turn you draw one card and discard one. Draw from the deck."
        ),
    ),
    Cue(
        LEARNER,
        Discard("1/2 cup Sugar"),
        mark(
            "Your recipe's Flour takes two cards: 2 cups and 1 cup. "
            "Measures must match, so your 1/2 cup Sugar is spare. Discard it."
        ),
    ),
    Cue(GUIDE, Draw("discard"), mark("My turn, and I can use that Sugar!")),
    Cue(GUIDE, LayDown(), mark("I took it, and my Custard is ready.")),
    Cue(GUIDE, Discard("1/2 cup Butter"), mark("I have no use for Butter.")),
    Cue(
        LEARNER,
        Draw("discard"),
        mark(
            "You may take the top discard instead of drawing, though everyone sees what you took. "
            "You need my 1/2 cup Butter: take it."
        ),
    ),
    Cue(
        LEARNER,
        LayDown(),
        mark(
            "You have every card! Lay down your Shortbread. You get a new recipe, "
            "and as many new cards as it needs."
        ),
    ),
    Cue(
        LEARNER,
        Swap("1 cup Milk", "Custard"),
        mark(
            "A Wildcard stands for any one card. In my Custard it stands for 1 cup Milk, "
            "and you have that spare. Swap it, and the Wildcard is yours."
        ),
    ),
    Cue(
        LEARNER,
        Discard("1 cup Berries"),
        mark(
            "The Wildcard fills a gap in your Chocolate Mousse by itself. "
            "Only spare cards can be discarded: let the Berries go."
        ),
    ),
    *one_step(GUIDE, mark("I will try the deck."), Draw("deck"), Discard("1 cup Butter")),
    Cue(
        LEARNER,
        Draw("deck"),
        mark(
            "Everyone sees how many spare cards you hold: the fewer, the closer you are. "
            "You lack only 1/2 cup Sugar. Draw from the deck."
        ),
    ),
    Cue(
        LEARNER,
        LayDown(),
        mark(
            "There it is! No recipes are left to take, so this dish ends the game, "
            "and whoever finished the most wins. Lay it down."
        ),
    ),
)

LESSON = Lesson(
    settings={"recipes": "4"},
    deal=deal,
    cues=CUES,
    english_closing=mark(
        "You win, two recipes to one! In a real game, watch what your rivals take, "
        "and keep it from them. Ready for one?"
    ),
)
