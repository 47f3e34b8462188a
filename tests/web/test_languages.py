"""A page starts in its browser's language, and someone who cannot read that can change it."""

import re

import pytest

from kitchen_tui.text import ENGLISH, PSEUDO, Reader, offered, pseudo, reading, tr
from tests.web import rigged
from tests.web.phone import TINY

NAME_FIELD = "What shall we call you?"
MADE_UP_WORD = re.compile(f"[{pseudo.translate('abcdefghijklmnopqrstuvwxyz')}]{{3,}}", re.IGNORECASE)


def said(language, message):
    with reading(Reader(language)):
        words = tr(message)
    assert (words == message) == (language == ENGLISH), f"{message!r} is not translated"
    return words


def language_of(phone):
    return phone.page.locator("html").get_attribute("lang")


def press_picture(phone, glyph):
    """As someone does who can read nothing on the page. The picture must be in sight, with no scrolling."""
    button = phone.page.get_by_role("button").filter(has=phone.page.locator(f".glyph.{glyph}")).last
    box = button.bounding_box()
    assert button.evaluate(
        "(it, [x, y]) => it.contains(document.elementFromPoint(x, y))",
        [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2],
    ), f"the {glyph} is out of sight"
    phone.press_on(button)


def switch_at_the_board(phone, code):
    press_picture(phone, "bars")
    press_picture(phone, "globe")
    phone.press(offered()[code])
    assert language_of(phone) == code


def made_up_words(phone):
    """Anywhere in the page: on show, in a sheet that is shut, or for a screen reader."""
    return MADE_UP_WORD.findall(phone.page.content())


def test_each_phone_at_one_table_reads_its_browsers_language(evening):
    evening.serve()
    regional = {"es-MX": "es", "de-CH": "de", "fr-CA": "fr", "pt-BR": "pt", "zh-CN": "zh", "nl": ENGLISH}
    phones = {}
    for locale, code in regional.items():
        phone = phones[code] = evening.phone(profile=evening.profile(locale=locale))
        phone.enter(said(code, NAME_FIELD), locale)
    for code, phone in phones.items():
        phone.button(said(code, "Try a lesson")).wait_for()
        assert language_of(phone) == code


def test_the_first_screen_names_each_language_in_itself_and_a_choice_lasts(evening):
    evening.serve()
    bob = evening.phone(profile=evening.profile(locale="zh-CN"))
    bob.find("textbox", said("zh", NAME_FIELD)).fill("Bob")
    choices = bob.find("group", said("zh", "Language")).get_by_role("button")
    assert set(choices.all_inner_texts()) >= {"English", "Español", "Deutsch", "Français", "Português"}
    bob.press("Deutsch")
    assert bob.find("textbox", said("de", NAME_FIELD)).input_value() == "Bob"
    bob.page.reload()
    bob.enter(said("de", NAME_FIELD), "Bob")
    bob.button(said("de", "Try a lesson")).wait_for()

    press_picture(bob, "globe")
    assert bob.button("Español").get_attribute("lang") == "es"
    bob.press("Español")
    bob.button(said("es", "Try a lesson")).wait_for()
    evening.host.kill()
    bob.wait_for(
        said("es", "The table is out of reach. Reconnecting… Check that you are on the host's Wi-Fi.")
    )


def test_chinese_headings_beside_the_cards_are_not_upside_down(evening):
    evening.serve()
    bob = evening.phone("Bob", profile=evening.profile(locale="zh-CN"))
    bob.press(said("zh", "Try a lesson"))
    heading = bob.find("region", said("zh", "Your hand")).get_by_role("heading")
    style = heading.evaluate("it => [getComputedStyle(it).writingMode, getComputedStyle(it).rotate]")
    assert style == ["vertical-rl", "none"]


def test_a_change_of_language_in_an_old_tab_does_not_take_the_seat(evening):
    evening.serve()
    old = evening.seat("Bob")
    new = evening.phone(profile=old.profile)
    old.wait_for("open in a newer tab")
    old.press("Deutsch")
    old.wait_for(said("de", "Your seat is now open in a newer tab."))
    new.press("Rules")
    new.wait_for('dialog "Rules"')


@pytest.fixture
def lost(evening):
    """A browser whose language its owner cannot read."""
    return evening.profile(TINY, locale=PSEUDO)


def test_a_switch_in_mid_turn_acts_at_once_on_one_phone_and_is_remembered(evening, lost):
    rigged.serve(evening, "--start-at", 2)
    bob = evening.phone("Bob", profile=lost)
    bob.wait_for(said(PSEUDO, "How to play"))
    ann = evening.phone("Ann", profile=evening.profile(locale=PSEUDO))
    for name in "A1", "A2":
        bob.press(name)
    assert made_up_words(bob)

    switch_at_the_board(bob, ENGLISH)
    assert made_up_words(bob) == []
    assert bob.page.title() == "● Your turn · Cook-Off"
    bob.press("Cook French Toast")
    ann.wait_for(said(PSEUDO, "Let it pass"))
    bob.page.reload()
    bob.wait_for('button "A1, Bread')
    assert made_up_words(bob) == []
    assert language_of(ann) == PSEUDO

    bob.choose("Pause")
    ann.wait_for(said(PSEUDO, "PAUSED"))
    switch_at_the_board(ann, ENGLISH)
    assert made_up_words(ann) == []


@pytest.mark.parametrize("game", ["cookoff", "rummy"])
def test_a_switch_in_a_lesson_reaches_the_guide_and_the_lobby(evening, lost, game):
    evening.serve("--game", game)
    bob = evening.phone("Bob", profile=lost)
    bob.press(said(PSEUDO, "Try a lesson"))
    bob.press("A1" if game == "cookoff" else said(PSEUDO, "Draw"))
    switch_at_the_board(bob, ENGLISH)
    guide = said(PSEUDO, "Guide")  # like anyone's name, it stays as it was given
    assert [word for word in made_up_words(bob) if word not in guide] == []
    bob.press("Stop")
    bob.wait_for("How to play")
    assert made_up_words(bob) == []


@pytest.mark.parametrize(
    ("game", "hint"), [("cookoff", "Garde-manger\xa0: objectif $10"), ("rummy", "14 recettes à prendre")]
)
def test_the_piles_are_described_in_the_readers_own_punctuation(evening, game, hint):
    evening.serve("--game", game, "--bots", "easy", "--start-at", 2)
    zoe = evening.phone("Zoé", profile=evening.profile(locale="fr"))
    zoe.press("Scores et plats")
    hints = zoe.until(zoe.find("dialog").locator("p.hint").all_text_contents)
    assert any(it.startswith(hint) for it in hints), hints
