from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitchen_tui import text
from kitchen_tui.text import pseudo
from net import words
from net.advert import Advert, Listing, from_txt, to_txt

ADVERT = Advert("t1", "Zoë's table", "cookoff", 2, 6, "lobby", private=True)
TXT = to_txt(ADVERT, 1)


def test_an_advertisement_comes_back_the_same_whatever_is_added_to_it():
    assert from_txt({**TXT, b"later": b"\xff", b"flag": None}) == ADVERT


def test_a_long_title_fits_its_pair_and_is_cut_between_characters():
    txt = to_txt(replace(ADVERT, title="a" + "🍕" * 100), 1)
    assert len(b"title=" + txt[b"title"]) <= 255
    assert from_txt(txt).title == "a" + "🍕" * 49


@pytest.mark.parametrize(
    "change", [{b"table": None}, {b"table": b"../x"}, {b"seats": b"-1"}, {b"capacity": b"9" * 200}]
)
def test_a_record_that_is_not_a_table_is_ignored(change):
    assert from_txt(TXT | change) is None


@settings(derandomize=True, database=None, deadline=None)
@given(st.dictionaries(st.sampled_from([b"title", b"game", b"phase"]), st.none() | st.binary()))
def test_any_bytes_become_plain_text(change):
    advert = from_txt(TXT | change)
    assert advert.title
    assert not any(c < " " or "\x7f" <= c <= "\x9f" for c in advert.title + advert.game + advert.phase)


def test_doors_and_versions_come_back_and_a_record_may_lack_them():
    later = replace(ADVERT, ssh_port=6722, web_port=6780, versions=(2, 3))
    assert from_txt(to_txt(later, 1)) == later
    assert from_txt(TXT | {b"versions": None, b"ssh": b"99999", b"web": b"80; rm"}) == replace(
        ADVERT, versions=()
    )


def test_titles_that_differ_only_in_case_are_shared():
    places = [("Ann's", 6742), ("ANN'S", 7000), ("Bo's", 7001)]
    listings = [Listing(replace(ADVERT, title=title), ("10.0.0.2",), port) for title, port in places]
    assert [listing.shares_title(listings) for listing in listings] == [True, True, False]


def test_a_usual_title_is_listed_in_the_readers_language(monkeypatch):
    monkeypatch.setattr(words, "_translator", text)
    txt = to_txt(replace(ADVERT, named_after="Zoë"), 1)
    with text.reading(text.Reader(text.PSEUDO)):
        title = from_txt(txt).title
        assert from_txt(TXT).title == "Zoë's table"  # someone chose this one
    assert title == pseudo.translate("{name}'s table").format(name="Zoë")
    assert text.in_english(title) == txt[b"title"].decode() == "Zoë's table"
