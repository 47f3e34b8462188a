"""What `help` says. Each line is some things to type, and then what they do."""

from kitchen_tui import games
from kitchen_tui.games.phrases import LOOK
from kitchen_tui.games.words import word
from kitchen_tui.present.items import on_or_off
from kitchen_tui.present.session import TableSession
from kitchen_tui.present.settings import level_label
from kitchen_tui.text import one_of, sentences, series, tr, trc
from kitchen_tui.ui.plain import words
from kitchen_tui.ui.plain.words import line, pick_word


def at_table(session: TableSession, typed: str) -> list[str]:
    topics = {words.GAME: session.game.typing.help_lines(), words.TABLE: _table()}
    if session.party.can_grow or session.party.is_shared:
        topics[words.SHARING] = _sharing()
    topics[words.LOBBY] = _lobby()
    if session.party.machine:
        topics[words.LOBBY] += _hosting()
    topic = pick_word(typed, {topic: topic for topic in topics}) if typed else _likely_topic(session)
    others = [line(words.HELP, word(other)) for other in topics if other != topic]
    closing = sentences(
        tr("Any word can be cut short."),
        tr("To leave, type {quit}.", quit=word(words.QUIT)),
        tr("For more, type {choices}.", choices=one_of(others)),
    )
    return [*topics[topic], closing]


def _likely_topic(session: TableSession) -> str:
    if session.state.scene:
        return words.GAME
    return words.LOBBY if session.is_dealer else words.TABLE


def at_home() -> list[str]:
    easy, hard = level_label("easy"), level_label("hard")
    return [
        _explain(tr("Pick a table on this network."), word(words.JOIN), word(words.WATCH)),
        _explain(tr("Go straight to the table at that address."), line(words.JOIN, "192.168.1.20")),
        _explain(tr("Open a table for other people."), word(words.HOST)),
        _explain(tr("Two to six people play on this computer."), word(words.SHARE)),
        _explain(tr("Play against bots now."), word(words.BOTS)),
        _explain(
            tr("Choose the bots. One level alone means two of it."),
            line(words.BOTS, hard),
            line(words.BOTS, easy, easy, hard),
        ),
        _explain(tr("Play a guided game of about two minutes."), word(words.LEARN)),
        _explain(tr("Go on with an unfinished game."), word(words.RESUME)),
        _explain(tr("Hear a finished game again."), word(words.REPLAY)),
        _explain(tr("Hear your record and how your memory has gone."), word(words.STATS)),
        _explain(tr("Hear the dishes that you have cooked, and those still to cook."), word(words.COOKBOOK)),
        _explain(tr("The same for someone else."), line(words.STATS, _ann()), line(words.COOKBOOK, _ann())),
        _language(),
    ]


def in_replay() -> list[str]:
    return [
        _explain(tr("Hear the next move. Enter alone does the same."), word(words.NEXT)),
        _explain(tr("Hear the move before."), word(words.BACK)),
        _explain(
            tr("Jump to a turn, a dish or a moment of the review."),
            line(words.NEXT, word(words.TURN)),
            line(words.BACK, word(words.DISH)),
            line(words.NEXT, word(words.MOMENT)),
        ),
        _explain(tr("Let it play by itself, until you press Enter."), word(words.PLAY)),
        _explain(tr("Hear every move that is left."), word(words.ALL)),
        _review(),
        _explain(tr("Go to that move. Move 0 is the deal."), line(words.GO, "12")),
        _explain(tr("See the game as that player did."), line(words.SEAT, _ann())),
        _explain(tr("See the game face up."), line(words.SEAT, word(words.ALL))),
        tr("The game's words for hearing a part of the table work at every move."),
        _language(),
        _explain(tr("Stop the replay."), word(words.QUIT)),
    ]


def _table() -> list[str]:
    about = [words.PLAYERS, words.OPTIONS, words.INVITE, words.RULES]
    return [
        _explain(tr("Hear where things stand. Enter alone does the same."), word(words.STATUS)),
        _explain(tr("Hear each player's last turn."), word(words.LOG)),
        _review(),
        _explain(tr("Hear a finished game again."), word(words.REPLAY)),
        _explain(tr("Send a message to everyone."), line(words.SAY, trc("a message in an example", "Hello"))),
        _explain(tr("Send a reaction. Type it in full."), *map(word, words.REACTIONS.values())),
        _explain(tr("Stop the game for everyone, and go on."), word(words.PAUSE), word(words.CARRY_ON)),
        _explain(tr("Hear about the table."), *map(word, about)),
        _explain(tr("Take a seat, or give it up between games."), word(words.SIT), word(words.WATCH)),
        _explain(tr("Take another name, between games."), line(words.RENAME, _ann())),
        _explain(tr("Ring when a move is wanted here."), *_on_and_off(words.BELL)),
        _explain(tr("In Recipe Rummy, hear what to take or swap."), *_on_and_off(words.HINTS)),
        _language(),
        _explain(tr("Leave the table."), word(words.QUIT)),
    ]


def _sharing() -> list[str]:
    return [
        _explain(
            tr("Add someone who plays at this computer, or let them go."),
            line(words.SHARE, _bo()),
            line(words.UNSHARE, _bo()),
        ),
        _explain(tr("Hear the cards of whoever is to move, or is named."), word(LOOK), line(LOOK, _bo())),
        _explain(tr("Stop saying the cards."), word(words.HIDE)),
        _explain(
            tr("Say each hand on its owner's turn, without being asked."), *_on_and_off(words.OPEN_HANDS)
        ),
    ]


def _lobby() -> list[str]:
    bots = [line(words.BOT, level_label(level)) for level in ("easy", "hard")]
    paces = [line(words.PACE, games.pace_label(pace)) for pace in games.PACES]
    return [
        _explain(tr("Deal the cards."), word(words.START), word(words.AGAIN)),
        _explain(tr("Go back to the lobby."), word(words.LOBBY)),
        _explain(tr("Fill a seat with a bot."), word(words.BOT), *bots),
        _explain(tr("Send a person or a bot away."), line(words.REMOVE, _ann())),
        _explain(tr("Make someone else the dealer."), line(words.DEALER, _ann())),
        _explain(tr("Choose what to play."), line(words.GAME, games.title("rummy")), word(words.DECK)),
        _explain(tr("Hear the game's options, and change one."), word(words.OPTIONS), word(words.SET)),
        _explain(
            tr("Choose who goes first."), line(words.STARTER, _ann()), line(words.STARTER, word(words.RANDOM))
        ),
        _explain(
            tr("Limit each turn, in seconds."), line(words.TIMER, "30"), line(words.TIMER, on_or_off(False))
        ),
        _explain(tr("Keep newcomers out, or let them in."), word(words.LOCK), word(words.UNLOCK)),
        _explain(tr("Let a bot play for someone who is away."), line(words.STAND_IN, _ann())),
        _explain(tr("Give the seat of someone who is away to a watcher."), reseat_example()),
        _explain(tr("Stop waiting for the players of a resumed game."), word(words.CARRY_ON)),
        _explain(tr("Choose how quickly bots move."), *paces),
        _explain(tr("Give a player the game's aid, or take it back."), line(words.AID, _ann())),
    ]


def _hosting() -> list[str]:
    return [
        _explain(tr("Let people join with SSH."), *_on_and_off(words.SSH)),
        _explain(tr("Let people join from a phone's browser."), *_on_and_off(words.WEB)),
        _explain(tr("Ask newcomers for a code."), *_on_and_off(words.PRIVATE)),
        _explain(tr("Give out another of this computer's addresses."), word(words.ADDRESS)),
        _explain(
            tr("Let a bot play the host's seat, or take it back."),
            word(words.STEP_AWAY),
            word(words.COME_BACK),
        ),
        _explain(tr("Hand the table to someone else's computer."), line(words.HAND_OVER, _bo())),
    ]


def reseat_example() -> str:
    return line(words.RESEAT, _ann(), word(words.TO), _bo())


def _review() -> str:
    meaning = tr("Hear the moments that mattered in a finished game.")
    return _explain(meaning, word(words.REVIEW), line(words.REVIEW, _ann()))


def _language() -> str:
    return _explain(tr("Hear the languages, and choose one."), word(words.LANGUAGE))


def _explain(meaning: str, *to_type: str) -> str:
    # Translators: a line of help. {words} are things to type, and {meaning} is a whole sentence.
    return tr("{words}: {meaning}", words=series(to_type), meaning=meaning)


def _on_and_off(synonyms: str) -> list[str]:
    return [line(synonyms, on_or_off(True)), line(synonyms, on_or_off(False))]


def _ann() -> str:
    return trc("a name in an example", "Ann")


def _bo() -> str:
    return trc("a name in an example", "Bo")
