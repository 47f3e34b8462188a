"""Every key outside the boards. The bindings, the key bar and help all come from here.

A binding's description is its label in the key bar, and its tooltip is its line in help. Both are
translated when they are shown. At a table the keys keep clear of those that boards use: A-F, the digits,
H, M, X, P and V.
"""

from textual.binding import Binding

from kitchen_tui import games
from kitchen_tui.present import commands
from kitchen_tui.present.commands import Choice, Command
from kitchen_tui.present.replay import commands as replay
from kitchen_tui.text import mark
from kitchen_tui.ui.terminal import commands as own

# Textual's bindings name their actions in strings, so a shortcut's action gives its place in this list.
_SHORTCUTS: list[tuple[str, Command]] = []


def bind(keys: str, action: str, label: str = "", helps: str = "", shown: str | None = None) -> Binding:
    """Letters ignore case. With priority, the app finishes one key before the next, even typed ahead."""
    capitals = [key.upper() for key in keys.split(",") if len(key) == 1 and key.isalpha()]
    names = ",".join([keys, *capitals])
    return Binding(names, action, label, bool(label), shown, priority=True, tooltip=helps)


def shortcut(
    keys: str, command: Command, label: str = "", helps: str = "", shown: str | None = None
) -> Binding:
    """A key that gives the screen a command."""
    _SHORTCUTS.append((keys, command))
    return bind(keys, f"screen.shortcut({len(_SHORTCUTS) - 1})", label, helps, shown)


def command_at(place: int) -> Command:
    return _SHORTCUTS[place][1]


def key_for(choice: Choice | None) -> str:
    """The letter or digit that gives a command, for rows and sentences that name it."""
    found = (keys for keys, command in _SHORTCUTS if command == choice and len(keys) == 1)
    return next(found, "")


APP = [bind("ctrl+c", "interrupt")]

# Menus and buttons
TABS = [
    bind("tab", "app.focus_next", helps=mark("Go to the next panel or button")),
    bind("shift+tab", "app.focus_previous"),
]
CURSOR = [
    bind("up", "move(0, -1)", mark("move"), mark("Move the cursor"), mark("arrows")),
    bind("down", "move(0, 1)"),
    bind("left", "move(-1, 0)"),
    bind("right", "move(1, 0)"),
    bind(
        "enter,space",
        "choose",
        mark("choose"),
        mark("Choose what is under the cursor. A click does the same"),
    ),
    *TABS,
]

_HELP = shortcut("question_mark", commands.OpenRules(), mark("help"))
_SETTINGS = shortcut(
    "s", commands.OpenSettings(), helps=mark("Settings: theme, ASCII, motion, bell, hints, language")
)

LOADING = [shortcut("q", commands.Leave(), mark("quit"))]

HOME = [
    shortcut("h", own.Host(), helps=mark("Host a table")),
    shortcut("j", own.AskAddress(), helps=mark("Join a table that is not listed")),
    shortcut("c", own.PlayHere(), helps=mark("Play with others on this computer")),
    shortcut("1", own.PlayBots(games.NAMES[0]), helps=mark("Play a game against bots"), shown="1, 2"),
    shortcut("2", own.PlayBots(games.NAMES[1])),
    shortcut("o", own.OpenOpponents(), helps=mark("Choose the bots for those games")),
    shortcut("3", own.Learn(games.NAMES[0]), helps=mark("Learn a game in a short lesson"), shown="3, 4"),
    shortcut("4", own.Learn(games.NAMES[1])),
    shortcut("r", own.OpenUnfinished(), helps=mark("Resume an unfinished game")),
    shortcut("v", own.OpenReplays(), helps=mark("Replay a finished game")),
    shortcut(
        "w", commands.OpenRecord(), helps=mark("Your record, your cookbook and how your memory has gone")
    ),
    shortcut("u", own.PlayNextOpponent(), helps=mark("Play the next opponent, once one is suggested")),
    shortcut("d", own.MakeDeck(), helps=mark("Make a deck from your own recipes")),
    shortcut("n", commands.AskName(), helps=mark("Change your name")),
    shortcut("l", commands.OpenLanguages(), helps=mark("Choose your language")),
    _SETTINGS,
    shortcut("question_mark", commands.OpenRules(), mark("help and rules")),
    shortcut("q", commands.Leave(), mark("quit"), mark("Quit. So does Ctrl+C")),
]

LOBBY = [
    shortcut("a", commands.AskSharer(), helps=mark("In the lobby: add a person who plays at this computer")),
    shortcut("b", commands.OpenBotLevels(), mark("bot"), mark("In the lobby: add a bot")),
    shortcut("f", commands.TakeSuggestion(), helps=mark("In the lobby: do what it suggests")),
    shortcut("n", commands.AskName(), helps=mark("In the lobby: take another name")),
    shortcut("l", commands.OpenLanguages(), helps=mark("In the lobby: choose the language")),
    shortcut(
        "p", commands.Switch("private"), helps=mark("In the lobby: make the table private, or open again")
    ),
    shortcut("o", commands.Switch("ssh"), helps=mark("In the lobby: open or shut the SSH door")),
    shortcut(
        "w", commands.Switch("web"), helps=mark("In the lobby: open or shut the browser door, for phones")
    ),
]

TABLE = [
    shortcut("z", commands.Pause(), helps=mark("Pause the game for everyone")),
    shortcut(
        "g",
        commands.CarryOn(),
        mark("carry on"),
        mark("Carry on after a pause, or without those who are not back"),
    ),
    # Not Enter: whoever is still pressing it as the game ends would deal before anyone saw the result.
    shortcut("r", commands.PlayAgain(), mark("play again"), mark("After a game: play again")),
    shortcut("r", commands.PlayRealGame(), mark("play a real game")),
    shortcut("l", commands.BackToLobby(), mark("lobby"), mark("After a game: go back to the lobby")),
    shortcut(
        "y", commands.OpenReview(), helps=mark("After a game: the review, of the moments that mattered")
    ),
    shortcut("u", commands.OpenReplay(), helps=mark("After a game: watch the replay")),
    shortcut("i", commands.Sit(), mark("sit down"), mark("Take a seat in the next game")),
    shortcut("i", commands.StepBack(), mark("take my seat back")),
    shortcut(
        "t",
        commands.OpenTableMenu(),
        mark("table"),
        mark("The table: who is here or away, wins, how to join"),
    ),
    shortcut("slash", commands.StartChat(), mark("chat"), mark("Chat")),
    *(
        shortcut(
            key, commands.React(name), helps=mark("React: Bravo!, Wow!, Ha ha! or Oh no!"), shown="* ! ) ("
        )
        for key, name in {"*": "bravo", "!": "wow", ")": "ha ha", "(": "oh no"}.items()
    ),
    shortcut("escape", own.CloseChat(), mark("back")),
    _SETTINGS,
    _HELP,
    shortcut("q", commands.AskToLeave(), mark("leave"), mark("Leave. So does Ctrl+C")),
]

STEPS = [
    shortcut("left", replay.Step(-1), mark("back"), mark("One step back"), mark("left")),
    shortcut("right", replay.Step(1), mark("next"), mark("One step forwards"), mark("right")),
    shortcut("home,less_than_sign", replay.Jump(to_end=False), helps=mark("Go to the deal. So does <")),
    shortcut("end,greater_than_sign", replay.Jump(to_end=True), helps=mark("Go to the end. So does >")),
]

REPLAY = [
    shortcut("space", replay.PlayOrPause(), helps=mark("Play, or pause")),
    *STEPS,
    shortcut("j", replay.NextStride(), helps=mark("Step by move, turn, dish or moment")),
    shortcut("t", replay.Step(1, "turn"), helps=mark("Go to the next turn")),
    shortcut("d", replay.Step(1, "dish"), helps=mark("Go to the next dish")),
    shortcut("n", replay.Step(1, "moment"), helps=mark("Go to the next moment of the review")),
    shortcut("g", replay.NextPace(), mark("speed"), mark("Play faster, and then slowly again")),
    shortcut("y", commands.OpenReview(), mark("review"), mark("Show the review")),
    shortcut("u", commands.OpenReplay(), mark("replay"), mark("From the review: watch the whole game")),
    shortcut(
        "w", replay.NextSeat(), mark("whose"), mark("Whose view: each seat in turn, then everything face up")
    ),
    shortcut("h", own.OpenEveryHand(), mark("hands"), mark("Show every hand")),
    _SETTINGS,
    _HELP,
    shortcut("q", commands.Leave(), mark("close"), mark("Close the replay. So does Ctrl+C")),
]

DECK_MAKING = [
    shortcut("f", own.DeckKey("files"), mark("files")),
    shortcut("p", own.DeckKey("paste"), mark("paste")),
    shortcut("n", own.DeckKey("rename"), mark("rename")),
    shortcut("r", own.DeckKey("report"), mark("report")),
    shortcut("s", own.DeckKey("save"), mark("save")),
    shortcut("q,escape", commands.AskToLeave(), mark("close")),
]

# Dialogs
DIALOG = [shortcut("q,escape", commands.Close(), mark("close"))]
TEXT_DIALOG = [shortcut("escape", commands.Close(), mark("cancel"))]
PASTE_DIALOG = [*TEXT_DIALOG, shortcut("ctrl+s", own.Submit(), mark("OK"))]
HANDS = [*STEPS, shortcut("enter,h", commands.Close())]
SCROLLING = [
    bind("up", "scroll(-1)", mark("scroll"), shown=mark("up/down")),
    bind("down", "scroll(1)"),
    bind("pageup", "page(-1)"),
    bind("pagedown,space", "page(1)"),
]
HELP = [
    *SCROLLING,
    bind("left", "turn(-1)", mark("turn to the rules or the keys"), shown=mark("left/right")),
    bind("right,tab", "turn(1)"),
    shortcut("enter,question_mark", commands.Close()),
]
LOG = [
    *SCROLLING,
    bind("left,right,tab", "turn(1)", mark("log or chat"), shown=mark("left/right")),
    shortcut("enter,m", commands.Close()),
]
RECORD = [
    *SCROLLING,
    bind("left", "turn(-1)", mark("page"), shown=mark("left/right")),
    bind("right", "turn(1)"),
    shortcut("tab", own.NextPerson(1), mark("next person")),
    shortcut("shift+tab", own.NextPerson(-1)),
    shortcut("enter,w", commands.Close()),
]
REPORT = [
    *SCROLLING,
    bind("left", "turn(-1)", mark("page"), shown=mark("left/right")),
    bind("right,tab", "turn(1)"),
    shortcut("enter", commands.Close()),
]
# A row of a menu dialog that shows one of these keys is chosen by it.
ROW_KEYS = [bind(key, f"choose_row({key!r})") for key in "123456789aghilnoprsuwyz"]
