from kitchen_tui.games.game import DeckShape, Game, Lengths, Typing
from kitchen_tui.games.rummy import typed, wording
from kitchen_tui.games.rummy.bots import make_bot
from kitchen_tui.games.rummy.build import RECIPE_CELLS, build_deck
from kitchen_tui.games.rummy.deck import Deck
from kitchen_tui.games.rummy.events import AnyEvent
from kitchen_tui.games.rummy.history import History
from kitchen_tui.games.rummy.length import lengths
from kitchen_tui.games.rummy.lesson import LESSON
from kitchen_tui.games.rummy.moves import AnyMove
from kitchen_tui.games.rummy.preview import preview
from kitchen_tui.games.rummy.review import RummyReviewer
from kitchen_tui.games.rummy.rules import OPTIONS, Rules
from kitchen_tui.games.rummy.state import State
from kitchen_tui.games.rummy.validate import fits_deck
from kitchen_tui.games.rummy.view import View
from kitchen_tui.text import mark

GAME = Game(
    name="rummy",
    english_title=mark("Recipe Rummy"),
    english_blurb=mark("Draw and discard to collect a secret recipe."),
    options=OPTIONS,
    default_deck="bakery",
    deck_type=Deck,
    state_type=State,
    view_type=View,
    move_type=AnyMove,
    event_type=AnyEvent,
    build_deck=build_deck,
    needs_type=dict,
    deck_shape=DeckShape(RECIPE_CELLS, card_foods=5, deck_foods=26, fewest_dishes=16, most_dishes=30),
    preview=preview,
    rules=Rules,
    bot=make_bot,
    fits_deck=fits_deck,
    wording=wording,
    typing=Typing(typed.answer, typed.briefing, typed.spell, typed.help_lines),
    history=History,
    reviewer=RummyReviewer,
    lesson=LESSON,
    bot_delays={"relaxed": 1.5, "normal": 0.8, "brisk": 0.35},
    quick={"recipes": "short"},
    lengths=Lengths("recipes", lengths),
)
