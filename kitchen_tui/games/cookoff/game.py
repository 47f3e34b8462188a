from kitchen_tui.games.cookoff import typed, wording
from kitchen_tui.games.cookoff.bots import CookOffBot
from kitchen_tui.games.cookoff.build import RECIPE_CELLS, build_deck
from kitchen_tui.games.cookoff.checks import MANY_INGREDIENTS
from kitchen_tui.games.cookoff.deck import MAX_FLIPS, Deck
from kitchen_tui.games.cookoff.events import AnyEvent
from kitchen_tui.games.cookoff.held_move import TurnEnding
from kitchen_tui.games.cookoff.history import History
from kitchen_tui.games.cookoff.lesson import LESSON
from kitchen_tui.games.cookoff.moves import AnyMove
from kitchen_tui.games.cookoff.preview import preview
from kitchen_tui.games.cookoff.recall import recall
from kitchen_tui.games.cookoff.review import CookOffReviewer
from kitchen_tui.games.cookoff.rules import OPTIONS, Rules, suggest
from kitchen_tui.games.cookoff.sharing import CookOffSharing
from kitchen_tui.games.cookoff.state import State
from kitchen_tui.games.cookoff.validate import fits_deck
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.game import Aid, DeckShape, Game, Typing
from kitchen_tui.text import mark

GAME = Game(
    name="cookoff",
    english_title=mark("Cook-Off"),
    english_blurb=mark("Flip tiles, remember them, and cook dishes first."),
    options=OPTIONS,
    default_deck="diner",
    deck_type=Deck,
    state_type=State,
    view_type=View,
    move_type=AnyMove,
    event_type=AnyEvent,
    build_deck=build_deck,
    needs_type=list,
    deck_shape=DeckShape(
        RECIPE_CELLS, card_foods=MAX_FLIPS, deck_foods=MANY_INGREDIENTS, fewest_dishes=16, most_dishes=60
    ),
    preview=preview,
    rules=Rules,
    bot=CookOffBot,
    fits_deck=fits_deck,
    wording=wording,
    typing=Typing(typed.answer, typed.briefing, typed.spell, typed.help_lines),
    history=History,
    reviewer=CookOffReviewer,
    held_move=TurnEnding,
    lesson=LESSON,
    sharing=CookOffSharing(),
    # An ordinary turn is five of these and the look time: 8, 5.5 and 3.4 seconds.
    bot_delays={"relaxed": 1.0, "normal": 0.5, "brisk": 0.08},
    deadlines=("burn",),
    aid=Aid(
        mark("memory aid"),
        mark("Memory aid"),
        mark("The last few tiles turned back stay faintly labelled on their screen."),
    ),
    suggest=suggest,
    recall=recall,
)
