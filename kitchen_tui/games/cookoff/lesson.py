"""The guided game of Cook-Off: three turns, every action card, and a win."""

from kitchen_tui.games.cookoff.deck import BURN, EXTRA_FLIP, EXTRA_GOODIES, POSITIONS, TO_THE_COUNTER
from kitchen_tui.games.cookoff.moves import (
    Burn,
    Cook,
    Discard,
    EndTurn,
    ExtraFlip,
    Flip,
    Give,
    Pass,
    ToTheCounter,
    TurnBack,
)
from kitchen_tui.games.cookoff.rules import Rules
from kitchen_tui.games.cookoff.state import Chef, State
from kitchen_tui.games.game import GUIDE, LEARNER, Cue, Lesson, one_step
from kitchen_tui.games.piles import remainder
from kitchen_tui.text import mark

HANDS = (["Grilled Cheese", "Paella", BURN], ["Omelette", "Ramen", BURN])
DRAWS = [TO_THE_COUNTER, EXTRA_FLIP, EXTRA_GOODIES]
TILES = {
    "A1": "Bread",
    "A2": "Fish",
    "B1": "Cheese",
    "B2": "Egg",
    "B3": "Cheese",
    "C2": "Rice",
    "C3": "Chicken",
}


def deal(rules: Rules) -> State:
    state = rules.deal(2, LEARNER, "lesson")
    cards = state.draw_pile + [card for chef in state.chefs for card in chef.hand]
    state.draw_pile = remainder(cards, [*HANDS[LEARNER], *HANDS[GUIDE], *DRAWS]) + DRAWS[::-1]
    state.chefs = [Chef(hand[:]) for hand in HANDS]
    tiles = remainder(state.pantry.values(), TILES.values())
    state.pantry = {at: TILES.get(at) or tiles.pop() for at in POSITIONS}
    return state


# Translators: the guide speaks. Name cards as you do under "card", and keep to 150 letters.
CUES = (
    Cue(
        LEARNER,
        Flip("A1"),
        mark(
            "Welcome, chef! The first to earn $5 wins. Your Grilled Cheese needs Bread and Cheese, "
            "hidden among the pantry's tiles. Flip A1."
        ),
        by_name=True,
    ),
    Cue(
        LEARNER,
        Flip("A2"),
        mark("Bread, a good start! Each turn you flip two to four tiles. Try A2."),
        by_name=True,
    ),
    *one_step(
        LEARNER,
        mark(
            "No Cheese. Remember: Bread at A1, Fish at A2. You may end a turn by discarding, "
            "and anyone can cook a discarded recipe. Discard Paella."
        ),
        TurnBack(),
        Discard("Paella"),
    ),
    *one_step(GUIDE, mark("My turn. Everyone sees my flips."), Flip("B1"), Flip("B2")),
    Cue(GUIDE, Cook("Omelette", ("B1", "B2")), mark("Cheese and Egg make an Omelette.")),
    Cue(
        LEARNER,
        Burn(),
        mark(
            "I am about to earn $2, but you hold Burn! It stops a rival's dish, "
            "and those tiles are spoiled for the turn. Burn my Omelette."
        ),
    ),
    *one_step(GUIDE, mark("Ouch! Well played. Over to you."), TurnBack(), EndTurn()),
    Cue(
        LEARNER,
        Flip("A1"),
        mark(
            "Each turn you draw back up to three cards. You have seen Bread and Cheese by now. "
            "The Bread was at A1: flip it."
        ),
    ),
    Cue(LEARNER, Flip("B1"), mark("Watching your rivals pays: I found Cheese at B1. Flip it.")),
    Cue(
        LEARNER,
        Cook("Grilled Cheese", ("A1", "B1")),
        mark("All its ingredients are face up. Cook your Grilled Cheese for $2."),
    ),
    Cue(GUIDE, Pass(), mark("I will let that one through.")),
    *one_step(
        LEARNER,
        mark(
            "Its tiles leave the pantry for good. You may cook two dishes a turn, "
            "but nothing else is ready. Keep your cards and end your turn."
        ),
        TurnBack(),
        EndTurn(),
    ),
    *one_step(GUIDE, mark("Watch my flips again."), Flip("C2"), Flip("C3")),
    *one_step(GUIDE, mark("Rice and Chicken. Remember where!"), TurnBack(), EndTurn()),
    Cue(
        LEARNER,
        ToTheCounter(GUIDE),
        mark(
            "No recipe in your hand? To the Counter makes a rival put one of theirs on the counter. "
            "Play it on me."
        ),
    ),
    Cue(GUIDE, Give("Omelette"), mark("There goes my Omelette.")),
    Cue(
        LEARNER,
        Flip("A2"),
        mark(
            "Go for both dishes on the counter. Paella needs Rice, Chicken, Fish and Tomato. "
            "You saw Fish at A2: flip it."
        ),
    ),
    Cue(LEARNER, Flip("C2"), mark("I found Rice at C2. Flip it.")),
    Cue(LEARNER, Flip("C3"), mark("The Chicken was next door, at C3.")),
    Cue(LEARNER, Flip("B2"), mark("Now the Omelette, which needs Egg and Cheese. The Egg was at B2.")),
    Cue(LEARNER, ExtraFlip(), mark("Four flips is the limit, but Extra Flip buys you a fifth. Play it.")),
    Cue(LEARNER, Flip("B3"), mark("Try your luck at B3.")),
    Cue(
        LEARNER, Cook("Omelette", ("B2", "B3")), mark("Cheese! Cook the Omelette, straight from the counter.")
    ),
    Cue(GUIDE, Burn(), mark("Not so fast!")),
    Cue(
        LEARNER,
        Cook("Paella", ("A2", "C2", "C3")),
        mark(
            "Burned! You keep the Omelette for a later turn. Paella lacks only Tomato, "
            "and Extra Goodies stands in for any one ingredient. Cook Paella."
        ),
    ),
    Cue(GUIDE, Pass(), mark("I have no Burn! left.")),
)

LESSON = Lesson(
    settings={"target": "5", "look_time": "1", "burn_window": "off", "actions": "on"},
    deal=deal,
    cues=CUES,
    english_closing=mark(
        "You win! A real game goes to $10, and you have only a few seconds to burn a dish. Ready for one?"
    ),
)
