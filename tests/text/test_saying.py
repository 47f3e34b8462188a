import asyncio
import re

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kitchen_tui import text
from kitchen_tui.cli.services import GUEST_SCREENS
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.server.thread import TableThread
from kitchen_tui.text import Reader, all_of, from_wire, one_of, reading, sentences, to_wire, tr, trc, trn
from kitchen_tui.text.catalogue import Key

LEFT = "{name} left."
ONE, MANY = "{count} card for {names}.", "{count} cards for {names}."
COMMA, AND, OR, SPACE = (Key(f"{{first}}{it}{{second}}", "list") for it in (", ", " and ", " or ", " "))


@pytest.fixture(autouse=True)
def languages(add_language):
    add_language(
        "de",
        {
            Key(LEFT): "{name} ist weg.",
            Key(ONE, plural=MANY): ("Eine Karte für {names}.", "{count} Karten für {names}."),
            Key("Egg", "card"): "Ei",
            COMMA: "{first}, {second}",
            AND: "{first} und {second}",
        },
    )
    add_language(
        "zh",
        {
            Key(ONE, plural=MANY): ("{names}得{count}张牌。",),
            COMMA: "{first}、{second}",
            AND: "{first}和{second}",
            SPACE: "{first}{second}",
        },
    )
    add_language("es", {AND: "{first} y {second}", OR: "{first} o {second}"})


def dealt(count):
    return trn(ONE, MANY, count, names=all_of(["Egg", "{Bob}", trc("card", "Egg")]))


def test_plurals_lists_and_spacing_are_each_languages_own():
    assert (
        sentences(dealt(1), "", dealt(2)) == "1 card for Egg, {Bob} and Egg. 2 cards for Egg, {Bob} and Egg."
    )
    with reading(Reader("de")):
        assert (dealt(1), dealt(0)) == (
            "Eine Karte für Egg, {Bob} und Ei.",
            "0 Karten für Egg, {Bob} und Ei.",
        )
    with reading(Reader("zh")):
        assert sentences(dealt(1), dealt(2)) == "Egg、{Bob}和Egg得1张牌。Egg、{Bob}和Egg得2张牌。"
    with reading(Reader("es")):
        assert [all_of(["Ana", it]) for it in ("Inés", "Hielo")] == ["Ana e Inés", "Ana y Hielo"]
        assert [one_of(["Ana", it]) for it in ("Óscar", "Luis")] == ["Ana u Óscar", "Ana o Luis"]


def test_an_exclamation_takes_the_place_of_the_full_stop():
    assert tr("Ann discarded {card}.", card="Burn!") == "Ann discarded Burn!"
    assert tr("Ann: {words}", words="Wow!.") == "Ann: Wow!."


@pytest.mark.parametrize(
    "bad", ["{nmae}", "{name.__class__}", "{name[0]}", "{0}", "{}", "{name", "{name:d}", "{name!z}"]
)
def test_a_translation_with_a_bad_placeholder_is_not_used(add_language, bad):
    add_language("fr", {Key(LEFT): bad})
    with reading(Reader("fr")):
        assert tr(LEFT, name="Ann") == "Ann left."


async def test_a_switch_reaches_all_of_one_readers_tasks_and_nobody_elses():
    go = asyncio.Event()

    async def speak():
        await go.wait()
        return tr(LEFT, name="Ann")

    with reading(Reader()) as first:
        tasks = [asyncio.create_task(speak()), asyncio.create_task(speak())]
    with reading(Reader()):
        tasks.append(asyncio.create_task(speak()))
    first.language = "de"
    go.set()
    assert await asyncio.gather(*tasks) == ["Ann ist weg.", "Ann ist weg.", "Ann left."]


async def test_a_table_speaks_english_whatever_its_host_reads():
    with reading(Reader(text.PSEUDO)):
        table = TableThread(
            TableOptions(game="rummy", settings={"recipes": "200"}, bots=("easy",), advertise=False),
            plain=True,
        )
        await table.open("Ann", GUEST_SCREENS, None)
        try:
            async for message in table.client.messages():
                if obstacle := message.get("obstacle"):
                    break
        finally:
            await table.close()
    assert obstacle == "With 2 cooks and this deck, set recipes to between 3 and 16."


def test_what_was_said_can_be_said_again_in_another_language():
    with reading(Reader("zh")) as reader:
        words = dealt(2)
        reader.language = "de"
        assert text.retell(words) == "2 Karten für Egg, {Bob} und Ei."
        assert text.in_english(words) == "2 cards for Egg, {Bob} and Egg."
        assert text.retell("Egg") == "Egg"


def sent(words):
    return msgspec.msgpack.decode(msgspec.msgpack.encode([words, to_wire(words)], enc_hook=text.as_plain_str))


def test_a_client_says_a_tables_sentence_in_its_own_language_or_wholly_in_english():
    message, wording = sent(dealt(2))
    assert from_wire(message, wording) == "2 cards for Egg, {Bob} and Egg."
    with reading(Reader("de")):
        assert from_wire(message, wording) == "2 Karten für Egg, {Bob} und Ei."
        assert from_wire(*sent("Plain text.")) == "Plain text."
    with reading(Reader("zh")):  # which lacks the Egg
        assert from_wire(message, wording) == message


@pytest.mark.parametrize("language", ["en", "de", text.PSEUDO])
@pytest.mark.parametrize(
    "wording",
    [
        {"id": "{name.__class__}", "arguments": {"name": "Ann"}},
        {"id": LEFT},
        {"id": LEFT, "arguments": {"name": ["Ann"]}},
        {"id": LEFT, "arguments": {"name": "A" * 20_000}},
        {"id": ONE, "plural": MANY, "count": "2", "arguments": {"names": "Ann"}},
        {"list": "all_of", "items": ["Ann"] * 101},
        {"list": "other", "items": []},
    ],
)
def test_a_bad_wording_falls_back_to_the_message(language, wording):
    with reading(Reader(language)):
        assert from_wire("As sent.", wording) == "As sent."


def test_a_template_from_the_wire_is_never_filled_in():
    with reading(Reader("de")):
        assert from_wire("As sent.", {"id": "Hi, {name}.", "arguments": {"name": "Ann"}}) == "As sent."


KEYS = st.sampled_from(["id", "context", "plural", "count", "arguments", "list", "items", "name", "names"])
LEAVES = st.sampled_from([LEFT, ONE, MANY, "all_of", "Egg", "card", None, 2, -1, 0.5, True])


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner)))
def test_no_wording_raises(wording):
    with reading(Reader("de")):
        assert isinstance(from_wire("As sent.", wording), str)


def test_the_pseudo_language_is_half_as_long_again_and_has_no_plain_letter():
    english = "The quick brown fox jumps over the lazy dog"
    with reading(Reader(text.PSEUDO)):
        assert len(tr(english)) == len(english) * 3 // 2
        assert not re.search("[A-Za-z]", tr(english))
        assert tr(LEFT, name="Ann").startswith("Ann ĺ")
    assert text.PSEUDO not in text.offered()
