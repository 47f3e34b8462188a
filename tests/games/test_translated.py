"""The games in a language other than English."""

import re
from dataclasses import replace
from functools import cache
from importlib import import_module
from random import Random

import msgspec
import pytest

from kitchen_tui import builtin, games, text
from kitchen_tui.games import labels, rulebook
from kitchen_tui.games.cookoff import moves as cookoff
from kitchen_tui.games.cookoff.deck import ACTIONS
from kitchen_tui.games.deck_reader import read_deck
from kitchen_tui.games.options import BadOption, settle
from kitchen_tui.games.rummy import moves as rummy
from kitchen_tui.games.rummy.deck import WILDCARD
from kitchen_tui.games.scene import AutoMove, Shared
from kitchen_tui.games.words import command, either, fold, pick, spellings, vocabulary
from kitchen_tui.text import PSEUDO, Reader, catalogue, from_wire, reading, saying, to_wire
from tests.games.test_history import history_of, lesson_scenes, told
from tests.games.test_typed import FIVE_UP, SWAP, before
from tests.support.play import NAMES, rules_of, scene_of, wander
from tests.text import source

each_game = pytest.mark.parametrize("name", games.NAMES)
each_language = pytest.mark.parametrize("language", [PSEUDO, *list(text.offered())[1:]])
SEATS = 3


@cache
def moments(name):
    """Scenes of a whole game, each with the events that led to it and a move that was once tried."""
    rules, rng = rules_of(name), Random(1)
    steps = wander(name, rules, SEATS, "translated")
    made = [step.move for step in steps if step.seat is not None]
    chosen = steps[:120] + steps[-3:]
    return [
        (scene_of(rules, step.after, seat, SEATS), step.events, rng.choice(made))
        for step in chosen
        for seat in (step.after.turn, rng.choice([0, 1, 2, None]))
    ]


def verbs_of(name):
    return import_module(f"kitchen_tui.games.{name}.typed").VERBS


def all_that_is_said(name):
    game = games.load(name)
    yield from [game.title, game.blurb, *game.typing.help_lines(), game.lesson.closing]
    yield from (cue.say for cue in game.lesson.cues)
    for option in game.options:
        yield from [option.label, option.help, *map(option.show, option.choices)]
    history = game.history()
    for number, (scene, events, move) in enumerate(moments(name)):
        history.see(replace(scene, auto=AutoMove(0, "clock")), events)
        yield scene.deck_title
        yield from history.remarks(scene) + history.reminders(scene, aided=True)
        for each in (scene, replace(scene, shared=Shared(scene.view))):
            yield from [game.wording.status(each), game.wording.holding(each), game.sharing.call(each, [1])]
            yield from (line.text for event in events if (line := game.wording.tell(each, event)))
            yield from game.typing.briefing(each)
            if move not in each.legal:
                yield game.wording.why_not(each, move)
            for verb in verbs_of(name) if number % 20 == 0 else []:
                answer = game.typing.answer(each, verb.partition(",")[0])
                yield from answer if isinstance(answer, list) else []
    yield from told(history)
    yield from map(game.wording.score, scene.view.outcome.ranking)


@each_game
def test_no_english_slips_past_and_all_that_is_said_is_offered_to_translators(name):
    catalogue.load.cache_clear()
    saying._constant.cache_clear()
    with reading(Reader(PSEUDO)):
        said = set(all_that_is_said(name))
    untranslated = rf"\b({'|'.join(NAMES)}|[A-F][1-7]?)\b"
    assert len(said) > 300
    assert {words for words in said if re.search("[A-Za-z]", re.sub(untranslated, "", words))} == set()
    assert catalogue.load(PSEUDO).asked - source.kitchen().messages.keys() == set()


@each_game
@each_language
def test_every_legal_move_can_be_typed_in_the_readers_language_and_in_english(name, language):
    typing = games.load(name).typing
    for scene, _, _ in moments(name):
        for move in scene.legal[-6:]:
            english = typing.spell(scene, move)
            with reading(Reader(language)):
                assert typing.answer(scene, typing.spell(scene, move)) == move
                assert typing.answer(scene, english) == move


@each_game
@each_language
def test_no_typed_word_means_two_things(name, language):
    with reading(Reader(language)):
        verbs = vocabulary(verbs_of(name))
        for synonyms, meaning in verbs_of(name).items():
            assert [it for it in spellings(synonyms) if command(it, verbs) != (meaning, "")] == []


@each_language
def test_no_two_cards_of_a_deck_are_shown_alike(language):
    for deck in source.built_in_decks().values():
        faces = (
            [*deck.recipe, *ACTIONS, WILDCARD],
            [*getattr(deck, "card", ()), *getattr(deck, "ingredient", ())],
        )
        with reading(Reader(language)):
            assert all(len({fold(deck.label(it)) for it in names}) == len(names) for names in faces)


def test_words_may_have_accents_or_no_spaces():
    assert command("ZURUCK", {"zurück": 1}) == command("zurü", {"zurück": 1}) == (1, "")
    assert command("翻开C4", {"翻": 1, "翻开": 2}) == (2, "C4")
    shown = {"2 cups Flour": "2杯面粉", "1 Egg": "1个鸡蛋"}
    assert pick("面粉", "card", shown, label=shown.get) == pick("flour", "card", shown, label=shown.get)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("做煎蛋卷用B2和B3", FIVE_UP),
        ("做菜 煎蛋卷 用 B2", cookoff.Cook("Omelette", ("B2",))),
        ("打出烧焦！", cookoff.Burn()),
        ("使用多翻一张", cookoff.ExtraFlip()),
        ("打出交到柜台对Bob", cookoff.ToTheCounter(1)),
    ],
)
def test_cookoff_in_chinese_needs_no_spaces(typed, move):
    with reading(Reader("zh")):
        assert games.load("cookoff").typing.answer(before("cookoff", FIVE_UP), typed) == move


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *[(typed, rummy.Draw("deck")) for typed in ("摸一张", "摸一张牌", "摸张牌", "从牌堆摸牌", "拿牌堆")],
        *[(typed, rummy.Draw("discard")) for typed in ("捡牌", "拿一张牌", "拿弃牌", "摸弃牌堆")],
        ("弃两杯面粉", rummy.Discard("2 cups Flour")),
        ("弃掉一杯面粉", rummy.Discard("1 cup Flour")),
        ("弃一张牛奶", rummy.Discard("1 cup Milk")),
        ("换牛奶放入蛋奶布丁", SWAP),
    ],
)
def test_rummy_in_chinese_needs_no_spaces(typed, move):
    with reading(Reader("zh")):
        assert games.load("rummy").typing.answer(before("rummy", SWAP), typed) == move


def test_a_long_list_is_never_cut_by_just_one():
    assert either("ABCDEFGHIJKLM").endswith("K, L or M")
    assert either("ABCDEFGHIJKLMN").endswith("K, L or 2 more")


@each_game
def test_a_refusal_made_at_the_table_is_read_in_the_clients_language(name):
    why_not = games.load(name).wording.why_not
    for scene, _, move in moments(name):
        english = why_not(scene, move)
        wording = msgspec.json.decode(msgspec.json.encode(to_wire(english)))
        with reading(Reader(PSEUDO)):
            assert from_wire(english, wording) == why_not(scene, move) != english


def test_obstacles_warnings_and_bad_options_have_a_wording():
    with pytest.raises(BadOption) as bad:
        settle(games.load("cookoff").options, {"burn_window": "0"})
    for english in (
        str(bad.value),
        rules_of("cookoff").warning(6),
        rules_of("rummy", recipes="3").obstacle(4),
    ):
        with reading(Reader(PSEUDO)):
            assert from_wire(english, to_wire(english)) != english


def test_an_options_value_needs_no_accents():
    options = games.load("cookoff").options
    with reading(Reader("pt")):
        assert settle(options, {"burn_window": "NAO"}) == settle(options, {"burn_window": "off"})


def test_an_option_can_be_typed_as_it_is_shown():
    (option,) = games.load("rummy").options
    with reading(Reader(PSEUDO)):
        assert option.read(option.show("short")) == option.read("short") == "short"


@each_game
def test_past_turns_follow_a_switch_of_language(name):
    history = history_of(name, lesson_scenes(name))
    english = told(history)
    with reading(Reader(PSEUDO)):
        assert told(history) == told(history_of(name, lesson_scenes(name))) != english


def test_every_built_in_deck_is_known_as_it_is_saved():
    """If this fails, a deck's recipes have changed: add the fingerprint to labels.BUILT_IN."""
    decks = source.built_in_decks()
    assert {deck_id for _, deck_id in decks} == labels.BUILT_IN.keys()
    assert {*ACTIONS, WILDCARD} == labels.IN_EVERY_DECK
    for (game, deck_id), deck in decks.items():
        saved = msgspec.json.decode(msgspec.json.encode(deck), type=games.load(game).deck_type)
        assert saved.is_built_in, f"{deck_id}: {labels.fingerprint(deck):#X}"
        with reading(Reader(PSEUDO)):
            assert saved.title == labels.deck_title(deck_id, deck.name) != deck.name


def test_an_authors_copy_is_shown_as_written_but_for_its_action_cards():
    with reading(Reader(PSEUDO)):
        data = (
            builtin.decks("cookoff")["diner"]
            .replace(b"Nigiri", b"Sushi")
            .replace(b'"cookoff"', b'"Cook-Off"')
        )
        deck = read_deck(data, "copy").deck
        assert (deck.title, deck.label("Pizza"), labels.deck_title("own-1", "Diner")) == (
            "Diner",
            "Pizza",
            "Diner",
        )
        assert deck.label("Burn!") != "Burn!"


def test_the_rules_state_the_tables_options():
    usual, ours = (
        builtin.rulebook("cookoff"),
        rulebook.at_table(games.load("cookoff"), {"target": "5", "actions": "# junk"}),
    )
    assert all(words in usual for words in ("take $10 wins", "Reach $10 and"))
    assert all(
        words in ours for words in ("take $5 wins", "Reach $5 and", "At this table\n\n- First to: $5\n\n")
    )
    assert [line for line in ours.splitlines() if "$10" in line] == ["| `target` | $10 | 5 to 20 |"]
    assert "<!--" not in usual + ours
    with reading(Reader(PSEUDO)):
        assert builtin.rulebook("cookoff") == usual


def test_a_status_names_extra_goodies_when_only_they_make_a_dish_and_never_turning_back():
    game, offers = games.load("cookoff"), set()
    for scene, _, _ in moments("cookoff"):
        status = game.wording.status(scene)
        assert not re.search("turn (the tiles|them) back", status, re.IGNORECASE)
        claims = [move for move in scene.legal if isinstance(move, cookoff.Cook)]
        ready = {it.recipe for it in claims if len(it.tiles) == len(scene.deck.recipe[it.recipe].needs)}
        if claims:
            offers.add(bool(ready))
            named = {it.recipe for it in claims if it.recipe in status}
            assert named
            assert ("Extra Goodies" in status) == (not ready) == (not named <= ready)
            assert (" is ready." in game.typing.answer(scene, "end")[0]) == bool(ready)
    assert offers == {True, False}


def test_a_translated_rulebook_is_read_in_its_language(tmp_path, monkeypatch):
    (tmp_path / "cookoff").mkdir()
    (tmp_path / "cookoff/rulebook.md").write_text("Reach $10<!--target-->.", encoding="utf-8")
    (tmp_path / "cookoff/rulebook.de.md").write_text("Erreiche 10<!--target--> $.", encoding="utf-8")
    monkeypatch.setattr(builtin, "files", lambda _: tmp_path)
    with reading(Reader("de")):
        assert builtin.rulebook("cookoff", {"target": "5"}) == "Erreiche 5 $."
