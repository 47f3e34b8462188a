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
from kitchen_tui.games.game import Cue, Lesson
from kitchen_tui.games.lesson_deal import remainder

YOU, GUIDE = 0, 1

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
    state = rules.deal(2, YOU, "lesson")
    cards = state.draw_pile + [card for chef in state.chefs for card in chef.hand]
    state.draw_pile = remainder(cards, [*HANDS[YOU], *HANDS[GUIDE], *DRAWS]) + DRAWS[::-1]
    state.chefs = [Chef(hand[:]) for hand in HANDS]
    tiles = remainder(state.pantry.values(), TILES.values())
    state.pantry = {at: TILES.get(at) or tiles.pop() for at in POSITIONS}
    return state


CUES = (
    Cue(
        YOU,
        Flip("A1"),
        "Welcome, chef! The first to earn $5 wins. Your Grilled Cheese needs Bread and Cheese, "
        "hidden among the pantry's tiles. Flip A1.",
    ),
    Cue(YOU, Flip("A2"), "Bread, a good start! Each turn you flip two to four tiles. Try A2."),
    Cue(
        YOU,
        TurnBack(),
        "No Cheese there. Tiles never move, so remember: Bread at A1, Fish at A2. Now turn them back.",
    ),
    Cue(
        YOU,
        Discard("Paella"),
        "You may discard one card to end your turn. A recipe goes on the counter, "
        "where anyone can cook it. Discard Paella.",
    ),
    Cue(GUIDE, Flip("B1"), "My turn. Everyone sees my flips."),
    Cue(GUIDE, Flip("B2"), "Cheese! Remember that one."),
    Cue(GUIDE, Cook("Omelette", ("B1", "B2")), "That makes an Omelette."),
    Cue(
        YOU,
        Burn(),
        "I am about to earn $2, but you hold Burn! It stops a rival's dish, "
        "and those tiles are spoiled for the turn. Burn my Omelette.",
    ),
    Cue(GUIDE, TurnBack(), "Ouch! Well played."),
    Cue(GUIDE, EndTurn(), "Over to you."),
    Cue(
        YOU,
        Flip("A1"),
        "Each turn you draw back up to three cards. You have seen Bread and Cheese by now. "
        "The Bread was at A1: flip it.",
    ),
    Cue(YOU, Flip("B1"), "Watching your rivals pays: I found Cheese at B1. Flip it."),
    Cue(
        YOU,
        Cook("Grilled Cheese", ("A1", "B1")),
        "All its ingredients are face up. Cook your Grilled Cheese for $2.",
    ),
    Cue(GUIDE, Pass(), "I will let that one through."),
    Cue(
        YOU,
        TurnBack(),
        "Served! Its tiles have left the pantry for good. You may cook two dishes a turn, "
        "but nothing else is ready, so turn back.",
    ),
    Cue(YOU, EndTurn(), "You need not discard. Keep both action cards and end your turn."),
    Cue(GUIDE, Flip("C2"), "Watch my flips again."),
    Cue(GUIDE, Flip("C3"), "Rice at C2."),
    Cue(GUIDE, TurnBack(), "And Chicken at C3."),
    Cue(GUIDE, EndTurn(), "Nothing for me. Your turn."),
    Cue(
        YOU,
        ToTheCounter(GUIDE),
        "No recipe in your hand? To the Counter makes a rival put one of theirs on the counter. "
        "Play it on me.",
    ),
    Cue(GUIDE, Give("Omelette"), "There goes my Omelette."),
    Cue(
        YOU,
        Flip("A2"),
        "Go for both dishes on the counter. Paella needs Rice, Chicken, Fish and Tomato. "
        "You saw Fish at A2: flip it.",
    ),
    Cue(YOU, Flip("C2"), "I found Rice at C2. Flip it."),
    Cue(YOU, Flip("C3"), "The Chicken was next door, at C3."),
    Cue(YOU, Flip("B2"), "Now the Omelette, which needs Egg and Cheese. The Egg was at B2."),
    Cue(YOU, ExtraFlip(), "Four flips is the limit, but Extra Flip buys you a fifth. Play it."),
    Cue(YOU, Flip("B3"), "Try your luck at B3."),
    Cue(YOU, Cook("Omelette", ("B2", "B3")), "Cheese! Cook the Omelette, straight from the counter."),
    Cue(GUIDE, Burn(), "Not so fast!"),
    Cue(
        YOU,
        Cook("Paella", ("A2", "C2", "C3")),
        "Burned! You keep the Omelette for a later turn. Paella lacks only Tomato, "
        "and Extra Goodies stands in for any one ingredient. Cook Paella.",
    ),
    Cue(GUIDE, Pass(), "I have no Burn! left."),
)

LESSON = Lesson(
    settings={"target": "5", "look_time": "1", "burn_window": "off", "actions": "on"},
    deal=deal,
    cues=CUES,
    closing="You win! A real game goes to $10, and you have only a few seconds to burn a dish. "
    "You are ready for the bots, or for your friends.",
)
