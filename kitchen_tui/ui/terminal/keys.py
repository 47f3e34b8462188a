"""Every action outside the boards, with its keys. The bindings, the key bar and help all come from here.

A binding's description is its label in the key bar, and its tooltip is its line in help. At a table the keys
keep clear of those that boards use: A-F, the digits, H, M, X, P and V.
"""

from textual.binding import Binding


def bind(keys: str, action: str, label: str = "", helps: str = "", shown: str | None = None) -> Binding:
    """Letters ignore case. With priority, the app finishes one key before the next, even typed ahead."""
    capitals = [key.upper() for key in keys.split(",") if len(key) == 1 and key.isalpha()]
    names = ",".join([keys, *capitals])
    return Binding(names, action, label, bool(label), shown, priority=True, tooltip=helps)


APP = [bind("ctrl+c", "interrupt")]

# Menus and buttons
TABS = [
    bind("tab", "app.focus_next", helps="Go to the next panel or button"),
    bind("shift+tab", "app.focus_previous"),
]
CURSOR = [
    bind("up", "move(0, -1)", "move", "Move the cursor", "arrows"),
    bind("down", "move(0, 1)"),
    bind("left", "move(-1, 0)"),
    bind("right", "move(1, 0)"),
    bind("enter,space", "choose", "choose", "Choose what is under the cursor. A click does the same"),
    *TABS,
]

_HELP = bind("question_mark", "help", "help")
_SETTINGS = bind("s", "app.settings", helps="Settings: theme, ASCII, motion, bell, hints")

LOADING = [bind("q", "leave", "quit")]

HOME = [
    bind("h", "host", helps="Host a table"),
    bind("j", "join_address", helps="Join a table that is not listed"),
    bind("c", "play_here", helps="Play with others on this computer"),
    bind("1", "play_bots(0)", helps="Play a game against bots", shown="1, 2"),
    bind("2", "play_bots(1)"),
    bind("o", "opponents", helps="Choose the bots for those games"),
    bind("3", "learn(0)", helps="Learn a game in a short lesson", shown="3, 4"),
    bind("4", "learn(1)"),
    bind("r", "resume", helps="Resume an unfinished game"),
    bind("v", "replay", helps="Replay a finished game"),
    bind("w", "record", helps="Your wins, streaks and record against each bot"),
    bind("n", "rename", helps="Change your name"),
    _SETTINGS,
    bind("question_mark", "help", "help and rules"),
    bind("q", "leave", "quit", "Quit. So does Ctrl+C"),
]

LOBBY = [
    bind("a", "screen.add_person", helps="In the lobby: add a person who plays at this computer"),
    bind("b", "screen.add_bot", "bot", "In the lobby: add a bot"),
    bind("f", "screen.take_suggestion", helps="In the lobby: take the options that suit a crowd"),
    bind("n", "screen.rename", helps="In the lobby: take another name"),
    bind("p", "screen.switch('private')", helps="In the lobby: make the table private, or open again"),
    bind("o", "screen.switch('ssh')", helps="In the lobby: open or shut the SSH door"),
    bind("w", "screen.switch('web')", helps="In the lobby: open or shut the browser door, for phones"),
]

TABLE = [
    bind("z", "pause", helps="Pause the game for everyone"),
    bind("g", "carry_on", "carry on", "Carry on after a pause, or without those who are not back"),
    # Not Enter: whoever is still pressing it as the game ends would deal before anyone saw the result.
    bind("r", "play_again", "play again", "After a game: play again"),
    bind("r", "real_game", "play a real game"),
    bind("l", "to_lobby", "lobby", "After a game: go back to the lobby"),
    bind("i", "sit", "sit down", "Take a seat in the next game"),
    bind("t", "table_menu", "table", "The table: who is here or away, wins, how to join"),
    bind("slash", "chat", "chat", "Chat"),
    bind("escape", "close_chat", "back"),
    _SETTINGS,
    _HELP,
    bind("q", "leave", "leave", "Leave. So does Ctrl+C"),
]

STEPS = [
    bind("left", "step(-1)", "back", "One move back", "left"),
    bind("right,space", "step(1)", "next", "One move forwards. So does Space", "right"),
    bind("home,less_than_sign", "jump(-1)", "first", "Go to the deal. So does <"),
    bind("end,greater_than_sign", "jump(1)", "last", "Go to the end. So does >"),
]

REPLAY = [
    *STEPS,
    bind("w", "next_seat", "whose", "Whose view: each seat in turn, then everything face up"),
    bind("h", "hands", "hands", "Show every hand"),
    _SETTINGS,
    _HELP,
    bind("q", "leave", "close", "Close the replay. So does Ctrl+C"),
]

# Dialogs
DIALOG = [bind("q,escape", "close", "close")]
TEXT_DIALOG = [bind("escape", "close", "cancel")]
HANDS = [*STEPS, bind("enter,h", "close", "close")]
HELP = [
    bind("up", "scroll(-1)", "scroll", shown="up/down"),
    bind("down", "scroll(1)"),
    bind("pageup", "page(-1)"),
    bind("pagedown,space", "page(1)"),
    bind("left", "turn(-1)", "turn to the rules or the keys", shown="left/right"),
    bind("right,tab", "turn(1)"),
    bind("enter,question_mark", "close", "close"),
]
LOG = [
    *HELP[:4],
    bind("left,right,tab", "turn(1)", "log or chat", shown="left/right"),
    bind("enter,m", "close", "close"),
]
# A row of a menu dialog that shows one of these keys is chosen by it.
ROW_KEYS = [bind(key, f"choose_row({key!r})") for key in "123456789aghilnoprswyz"]


def key_for(action: str) -> str:
    """The key of one of the screens' actions, for rows and sentences that name it."""
    found = (it for it in (*HOME, *LOBBY, *TABLE, *REPLAY) if it.action.removeprefix("screen.") == action)
    return next((binding.key.partition(",")[0] for binding in found if binding.key[1:2] in ("", ",")), "")
