"""The words that the line mode understands, besides each game's own, and the ways to pick among them."""

from collections.abc import Mapping
from typing import TypeVar

from kitchen_tui import games
from kitchen_tui.games.words import fold, mark_words, pick, vocabulary, word
from kitchen_tui.present.items import on_or_off
from kitchen_tui.present.settings import level_label
from kitchen_tui.text import tr

T = TypeVar("T")

# Anywhere
HELP = mark_words("help")
LANGUAGE = mark_words("language")
QUIT = mark_words("quit, leave, exit")
YES = mark_words("yes")
NO = mark_words("no")
# Translators: leaves a list, or goes to the move before in a replay.
BACK = mark_words("back")
# Translators: the whole rulebook, all the moves of a replay, or all its seats.
ALL = mark_words("all")

# The first menu
JOIN = mark_words("join")
WATCH = mark_words("watch")
# Translators: opens a table.
HOST = mark_words("host")
# Translators: several people play at one computer, as in "share Bob".
SHARE = mark_words("share")
# Translators: starts a game against bots.
BOTS = mark_words("bots")
LEARN = mark_words("learn")
# Translators: goes on with a saved game.
RESUME = mark_words("resume")
REPLAY = mark_words("replay")
# Translators: reads out the moments that mattered in a finished game. It is also typed at a table.
REVIEW = mark_words("review")
STATS = mark_words("stats")
# Translators: the dishes that a person has cooked, and those still to cook.
COOKBOOK = mark_words("cookbook")

# At any table
# Translators: at a table, no word may be the same as another, or as one of a game's words.
STATUS = mark_words("status")
# Translators: reads out each player's last turn.
LOG = mark_words("log")
SAY = mark_words("say, chat")
# Translators: each sends the reaction that it names.
REACTIONS = {
    "bravo": mark_words("bravo"),
    "wow": mark_words("wow"),
    "ha ha": mark_words("ha ha, haha"),
    "oh no": mark_words("oh no"),
}
PAUSE = mark_words("pause")
CARRY_ON = mark_words("carry on, unpause")
PLAYERS = mark_words("players, who")
OPTIONS = mark_words("options")
INVITE = mark_words("invite")
RULES = mark_words("rules")
SIT = mark_words("sit")
RENAME = mark_words("rename")
BELL = mark_words("bell")
HINTS = mark_words("hints")
# Translators: a topic of help, as in "help table".
TABLE = mark_words("table")
# Translators: a topic of help, about several people at one computer.
SHARING = mark_words("sharing")

# The dealer's
START = mark_words("start")
AGAIN = mark_words("again, play again")
LOBBY = mark_words("lobby")
BOT = mark_words("bot, add bot")
# Translators: sends a person or a bot away.
REMOVE = mark_words("remove")
# Translators: "dealer Ann" makes Ann the dealer.
DEALER = mark_words("dealer")
GAME = mark_words("game")
# Translators: chooses the set of recipes, as in "deck Diner".
DECK = mark_words("deck")
# Translators: changes an option, as in "set Look time 2".
SET = mark_words("set")
# Translators: "starter Ann" makes Ann go first.
STARTER = mark_words("starter, who starts")
# Translators: as in "starter random".
RANDOM = mark_words("random, draw lots")
# Translators: as in "starter me" and "dealer me".
ME = mark_words("me")
TIMER = mark_words("timer, turn time, turn clock")
# Translators: how quickly bots move.
PACE = mark_words("pace")
# Translators: "aid Ann" gives Ann the memory aid.
AID = mark_words("aid")
LOCK = mark_words("lock")
UNLOCK = mark_words("unlock")
# Translators: "stand in Ann" lets a bot play for Ann, who is away.
STAND_IN = mark_words("stand in")
# Translators: ignored, as in "stand in for Ann".
FOR = mark_words("for")
# Translators: "reseat Ann to Bo" gives Ann's seat to Bo.
RESEAT = mark_words("reseat")
# Translators: as in "reseat Ann to Bo".
TO = mark_words("to")

# The host's
# Translators: "host Bob" hands the table to Bob's computer.
HAND_OVER = mark_words("host, hand over")
# Translators: a bot plays the host's seat until they come back.
STEP_AWAY = mark_words("step away")
# Translators: takes the seat back from the bot, after "step away".
COME_BACK = mark_words("come back")
SSH = mark_words("ssh")
# Translators: "web on" lets phones join.
WEB = mark_words("web, phones")
PRIVATE = mark_words("private")
# Translators: chooses which of the computer's network addresses to give out.
ADDRESS = mark_words("address")

# At a shared computer
# Translators: "unshare Bob": Bob stops playing at this computer.
UNSHARE = mark_words("unshare")
# Translators: stops reading out a hand.
HIDE = mark_words("hide")
# Translators: says that nobody at this computer plays Burn!
NOBODY = mark_words("nobody")
OPEN_HANDS = mark_words("open hands")

# In a replay
NEXT = mark_words("next")
# Translators: "go 12" goes to move 12 of a replay.
GO = mark_words("go")
# Translators: "seat Ann" shows a replay as Ann saw it.
SEAT = mark_words("seat")
# Translators: lets a replay go on by itself.
PLAY = mark_words("autoplay")
# Translators: as in "next turn" and "back turn", which jump through a replay.
TURN = mark_words("turn")
# Translators: as in "next dish".
DISH = mark_words("dish")
# Translators: as in "next moment": one that the review picked out.
MOMENT = mark_words("moment")


def line(synonyms: str, *rest: str) -> str:
    """What to type. In every language a command is its word, and then what it is about."""
    return " ".join([word(synonyms), *rest])


def pick_word(typed: str, meanings: Mapping[str, T], names: Mapping[str, T] | None = None) -> T:
    """The meaning of one of some marked words, or of one of `names`. Raises Unclear."""
    suggested = {word(synonyms): meaning for synonyms, meaning in meanings.items()} | dict(names or {})
    known = {fold(each) for each in suggested}
    others = {each: meaning for each, meaning in vocabulary(meanings).items() if fold(each) not in known}
    return (others | suggested)[pick(typed, "word", suggested, others)]


def pick_on_or_off(typed: str) -> bool:
    return pick(typed, "setting", ["on", "off"], label=lambda value: on_or_off(value == "on")) == "on"


def pick_level(typed: str) -> str:
    return pick(typed, "level", games.LEVELS, label=level_label)


def pick_game(typed: str) -> str:
    names = {games.load(name).english_title: name for name in games.NAMES}
    return names[pick(typed, "game", names, label=tr)]
