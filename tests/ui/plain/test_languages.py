"""The line mode in other languages. The made-up one has no plain letter, so any English stands out."""

import random
import re
from collections import defaultdict

import pytest

from kitchen_tui import games
from kitchen_tui.games.cookoff import typed as cookoff
from kitchen_tui.games.phrases import LOOK
from kitchen_tui.games.rummy import typed as rummy
from kitchen_tui.games.words import fold, spellings, word
from kitchen_tui.present.items import on_or_off
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import PSEUDO, Reader, offered, reading, tr
from kitchen_tui.ui.plain import words
from kitchen_tui.ui.plain.commands import Commands
from kitchen_tui.ui.plain.device import LineDevice
from kitchen_tui.ui.plain.home import LineFlows
from kitchen_tui.ui.plain.narrator import Narrator
from kitchen_tui.ui.plain.session import run_plain
from kitchen_tui.ui.plain.words import line
from tests.ui.plain.test_at_a_table import REQUESTS, answer, hosting

NEVER_TRANSLATED = "|".join(
    [
        r"kitchen join \S+|ssh -p .*|\+plain|SHA256:\S+|http://\S+",
        r"\b[A-F][1-7]\b",  # a tile
        r"\b(Ann|Bo|zzz)\b",
        *games.BOT_NAMES,
        *offered().values(),
    ]
)
SHORT_GAMES = {
    "cookoff": {"target": "5", "look_time": "0", "burn_window": "off"},
    "rummy": {"recipes": "3"},
}


def english_in(lines):
    return [said for said in lines if re.search("[A-Za-z]", re.sub(NEVER_TRANSLATED, "", said))]


def opening_of(message):
    """A pattern for a line that begins as a message does."""
    return "^" + re.escape(message.partition("zzz")[0])


async def type_all(listener, lines):
    """Type the lines one by one, each after the table has dealt with the last."""
    for typed in lines:
        listener.type(typed)
        await listener.ask(line(words.SAY, "zzz"), "zzz$")


async def play_to_the_end(listener, party):
    """Type the words for a legal move whenever there is one. Cooking and laying down come first."""
    choose, state = random.Random(1).choice, party.state
    over, answered = opening_of(tr("Game over.")), None
    while not re.match(over, await listener.line()):
        if state.scene and state.scene.legal and state.question != answered:
            answered, legal = state.question, state.scene.legal
            best = [move for move in legal if type(move).__name__ in ("Cook", "LayDown")]
            listener.type(state.game.typing.spell(state.scene, choose(best or legal)))
        elif listener.heard[-1] == tr("The question changed during that line, so nothing was played."):
            answered = None


@pytest.mark.parametrize("game", games.NAMES)
async def test_a_whole_game_and_its_replay_hold_no_english(services, plain, game):
    options = TableOptions(
        game=game, settings=SHORT_GAMES[game], offline=True, bots=["hard"], bot_delay=0, start_at=2
    )
    with reading(Reader(PSEUDO)):
        host = await services.host(options, "Ann", plain=True)
        party = Party(host.client, machine=host)
        async with plain(run_plain(party)) as ann:
            await play_to_the_end(ann, party)
            await type_all(ann, ["", word(words.LOG), word(words.HELP), word(words.PLAYERS)])
            await type_all(ann, [line(words.REVIEW, word(words.ALL))])
        async with plain(LineFlows(services, "Ann").open(None)) as home:
            for typed in (words.HELP, words.STATS, words.RESUME, words.LANGUAGE, words.REPLAY):
                home.type(word(typed))
            for typed in ("9", "1", word(words.HELP), "zzz", line(words.SEAT, "Ann"), word(words.ALL)):
                home.type(typed)
            await home.hear(opening_of(tr("Game over.")))
    assert english_in(ann.heard + home.heard) == []


async def test_the_lobby_holds_no_english(services, plain):
    with reading(Reader(PSEUDO)):
        on, off = on_or_off(True), on_or_off(False)
        topics = [words.GAME, words.TABLE, words.SHARING, words.LOBBY]
        alone = [words.OPTIONS, words.INVITE, words.DEALER, words.SET, words.TIMER, words.RESEAT, words.LOG]
        alone += [words.STAND_IN, words.ADDRESS, words.SHARE, words.UNSHARE, words.LANGUAGE, words.SAY]
        alone += [words.BOT, words.LOCK, words.UNLOCK, words.WATCH, words.SIT, words.PLAYERS, words.STATUS]
        async with plain(hosting(services)) as ann:
            bo = await services.join((await ann.hear(r"kitchen join (\S+)"))[1], "Bo")
            await type_all(ann, [line(words.HELP, word(topic)) for topic in topics])
            await type_all(ann, map(word, alone))
            await type_all(ann, [line(it, on) for it in (words.SSH, words.WEB, words.BELL, words.OPEN_HANDS)])
            await type_all(
                ann,
                [
                    line(words.SET, tr("First to"), "8"),
                    line(words.SET, tr("First to"), "99"),
                    line(words.TIMER, "30"),
                    line(words.TIMER, off),
                    line(words.STARTER, word(words.ME)),
                    line(words.AID, "Bo"),
                    line(words.DEALER, "Bo"),
                    line(words.DEALER, word(words.ME)),
                    word(words.QUIT),
                    word(words.START),
                    word(words.PAUSE),
                    word(words.PAUSE),
                    word(words.CARRY_ON),
                    word(words.LOBBY),
                    line(words.REMOVE, "Bo"),
                    "zzz",
                ],
            )
            await bo.leave()
    assert english_in(ann.heard) == []


@pytest.mark.parametrize("language", [*offered(), PSEUDO])
async def test_english_words_work_in_every_language(language):
    in_full = {typed: request for typed, request in REQUESTS.items() if typed not in ("q", "wat", "pace br")}
    del in_full["add bot h"]
    with reading(Reader(language)):
        assert {typed: await answer(typed) for typed in in_full} == in_full


async def test_translated_words_need_no_accents():
    with reading(Reader(PSEUDO)):
        for english, own in {
            "lock": word(words.LOCK),
            "reseat zoe to bo": line(words.RESEAT, "Zoë", word(words.TO), "Bo"),
            "timer off": line(words.TIMER, on_or_off(False)),
            "set first to 8": line(words.SET, tr("First to"), "8"),
            "starter random": line(words.STARTER, word(words.RANDOM)),
        }.items():
            assert await answer(own) == await answer(fold(own)) == REQUESTS[english]


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("让座Zoë给Bo", "reseat zoe to bo"),
        ("托管替Zoë", "stand in for zoe"),
        ("设置目标金额为8", "set first to 8"),
        ("设置烧焦时限关闭", "set burn_window=off"),
    ],
)
async def test_chinese_needs_no_spaces(typed, english):
    with reading(Reader("zh")):
        assert await answer(typed) == REQUESTS[english]


@pytest.mark.parametrize("language", offered())
def test_no_word_means_two_things_in_one_place(language):
    party = Party(None)
    table = [*Commands(Narrator(TableSession(party, LineDevice(party.state)))).words, words.YES, words.NO]
    table += [LOOK, words.HIDE, words.NOBODY]
    replay = [words.NEXT, words.BACK, words.ALL, words.GO, words.SEAT, words.HELP, words.LANGUAGE, words.QUIT]
    replay += [words.PLAY, words.REVIEW]
    places = [[*table, *cookoff.VERBS], [*table, *rummy.VERBS], replay, LineFlows(None, "Ann").menu()]
    with reading(Reader(language)):
        for place in places:
            meanings = defaultdict(set)
            for synonyms in place:
                for spelling in spellings(synonyms):
                    meanings[fold(spelling).replace(" ", "")].add(synonyms)
            assert {typed: meant for typed, meant in meanings.items() if len(meant) > 1} == {}


async def test_the_language_changes_in_the_middle_of_a_turn_and_is_remembered(services, plain):
    with reading(Reader()):
        async with plain(hosting(services, game="rummy", bots=["easy"])) as ann:
            await ann.ask("language", "To change it, type language and then English")
            await ann.ask("start", "Type draw")
            await ann.ask(f"language {PSEUDO}", "^Ţ")
            assert Preferences.load().language == PSEUDO
            await ann.ask("language english", "Language: English")
            assert (await ann.line()).startswith("Type draw")


async def test_a_german_move_may_begin_with_a_word_of_the_lobby(services, plain):
    host = await services.host(TableOptions(game="cookoff", lesson=True, bot_delay=0), "Ann", plain=True)
    with reading(Reader("de")):
        async with plain(run_plain(Party(host.client, machine=host))) as ann:
            await ann.hear("Tippe: aufdecken A1")
            await ann.ask("deck A1 auf", "Du deckst A1 auf: Brot")
