"""The cookbook, memory and next opponent, and the cache that keeps them quick."""

import json
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from click.testing import CliRunner

from kitchen_tui import builtin
from kitchen_tui.cli import kitchen
from kitchen_tui.present.progress import cookbook
from kitchen_tui.table.protocol import records
from kitchen_tui.table.storage import database, results
from kitchen_tui.table.storage.progress import GLANCED_AT, Progress, at_a_glance, of_everyone, of_guest
from kitchen_tui.table.storage.results import Facts, RecipeList, Result
from kitchen_tui.table.storage.stats import by_person
from tests.support.saved_games import played, save
from tests.support.tables import catch_up, play


def ann_after(*evenings):
    """Each is a game, the rivals' levels, and the initial of whoever won each time."""
    found = []
    for game, levels, winners in evenings:
        names = ["Ann", "Basil", "Sage"][: 1 + len(levels)]
        found += [
            Result(game, names, [name for name in names if name[0] == winner], Facts([None, *levels]))
            for winner in winners
        ]
    return Progress(by_person(found, "Ann")[0])


@pytest.fixture
def unpacked(monkeypatch):
    """The id of each record that is read from now on."""
    ids, record = [], database.Store.record
    monkeypatch.setattr(database.Store, "record", lambda store, id_: ids.append(id_) or record(store, id_))
    return ids


def test_every_game_is_counted_once():
    ann = ann_after(
        ("cookoff", ["easy", "normal"], "BSS"), ("cookoff", ["easy"], "A-"), ("rummy", [None], "B")
    )
    assert ann.scores() == {
        "cookoff": {"easy": (1, 0, 1), "normal": (0, 3, 0)},
        "rummy": {"people": (0, 1, 0)},
    }


@pytest.mark.parametrize(
    ("evenings", "steps"),
    [
        ([("cookoff", ["easy"], "A")], []),
        ([("cookoff", ["easy"], "ABAB")], []),
        ([("cookoff", ["easy"], "ABA")], [("cookoff", "normal", ["normal"])]),
        ([("cookoff", ["easy"], "A"), ("rummy", ["easy"], "A")], []),
        ([("rummy", ["easy", "normal"], "AAS")], [("rummy", "hard", ["easy", "hard"])]),
        ([("rummy", ["easy"], "B" * 20 + "A" * 6)], [("rummy", "normal", ["normal"])]),
        ([("rummy", ["easy"], "A" * 20 + "B" * 5)], []),
        ([("rummy", ["easy"], "AA"), ("rummy", ["normal"], "AA")], [("rummy", "hard", ["hard"])]),
        ([("rummy", ["hard"], "AA"), ("rummy", ["easy"], "AA")], [("rummy", None, [])]),
        ([("rummy", [None], "AAA")], []),
    ],
)
def test_the_next_opponent(evenings, steps):
    assert [(it.game, it.level, it.bots) for it in ann_after(*evenings).steps_up()] == steps


def test_each_cookbook_has_its_owners_dishes_and_the_rest_of_the_deck():
    matches = [played("rummy", {"Ann": "normal", "Bob": "normal"}, seed=seed) for seed in "12"]
    save(*matches)
    for seat, person in enumerate(of_everyone("Ann")):
        bakery, *others = person.cookbook()
        assert bakery.cooked == Counter(it.recipe for m in matches for it in m.state.cooks[seat].dishes)
        assert sorted([*bakery.cooked, *bakery.to_cook]) == sorted(matches[0].deck.recipe)
        assert [(it.deck.deck, it.cooked) for it in others] == [
            ("Diner", {}),
            ("Sweet Shop", {}),
            ("Supper (metric)", {}),
        ]


def test_a_changed_deck_stays_one_chapter_and_loses_nothing_that_was_cooked(tmp_path):
    deck, text = tmp_path / "ours.toml", builtin.starter_deck("rummy")
    deck.write_text(text, encoding="utf-8")
    first = played("rummy", deck=str(deck))
    dish = first.state.cooks[0].dishes[0].recipe
    deck.write_text(text.replace(f'"{dish}"', '"Gran\'s Own"'), encoding="utf-8")
    save(first, played("rummy", deck=str(deck)))
    (ours,) = (it for it in of_everyone("Ann")[0].cookbook() if not it.deck.built_in)
    assert dish in ours.cooked
    assert "Gran's Own" in [*ours.cooked, *ours.to_cook]


def test_a_made_up_deck_with_no_recipes_gets_no_chapter():
    empty = RecipeList("cookoff", "Nothing", built_in=False, recipes=())
    (own,) = by_person([Result("cookoff", ["Ann", "Basil"], [], Facts(dishes=[[], []]), empty)], "Ann")
    assert not any("Nothing" in section.heading.label for section in cookbook(Progress(own)))


def test_memory_tells_a_forgetful_chef_from_a_perfect_one():
    save(*(played(people={"Ann": "hard", "Bob": "easy"}, bots=[], seed=str(seed)) for seed in range(14)))
    ann, bob = (person.memory() for person in of_everyone("Ann"))
    assert [it.started for it in ann] == sorted(it.started for it in ann)
    assert len(ann) == 10
    assert all(it.taken == it.chances for it in ann)
    assert sum(it.taken for it in bob) < 0.75 * sum(it.chances for it in bob)


def test_home_unpacks_only_the_latest_games_and_nothing_is_unpacked_twice(unpacked):
    save(played(target="5"), played("rummy", recipes="3"), total=GLANCED_AT + 15)
    glance = at_a_glance("Ann")
    assert unpacked == [game.id for game in database.saved_games()[:GLANCED_AT]]
    assert (at_a_glance("Ann"), len(unpacked)) == (glance, GLANCED_AT)
    (ann,) = of_everyone("Ann")
    assert (ann.stats.games, ann.stats.wins, ann.steps_up()) == (
        glance.stats.games,
        glance.stats.wins,
        glance.steps_up,
    )
    assert (of_everyone("Ann"), len(unpacked)) == ([ann], GLANCED_AT + 15)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_text("{"),
        lambda path: path.write_text('{"version": 1, "later": ' + "[" * 100_000),
        lambda path: path.write_text(json.dumps(json.loads(path.read_bytes()) | {"decks": []})),
        lambda path: path.write_text(json.dumps(json.loads(path.read_bytes()) | {"version": 2})),
        lambda path: (path.unlink(), path.mkdir()),  # it can be neither read nor written
    ],
)
def test_the_cache_can_be_lost(home, damage):
    save(played())
    before = of_everyone("Ann")
    damage(home / results.FILE)
    assert of_everyone("Ann") == before


def test_a_damaged_game_still_counts_and_a_hosts_control_characters_are_dropped(home):
    odd = played("rummy", recipes="3")
    odd.header.deck["name"] = "Bak\x1b[2Jery"
    save(odd, cut := played(), junk := played())
    with closing(sqlite3.connect(home / database.FILE)) as store, store:
        for match, data in (cut, records.pack(cut.header, [b"{}"])), (junk, b"junk"):
            store.execute("UPDATE games SET record = ? WHERE id = ?", (data, match.header.id))
    (ann,) = json.loads(CliRunner().invoke(kitchen, ["stats", "--json"]).output)
    assert (ann["games"], ann["memory"], ann["cookbook"][0]["deck"]) == (3, [], "Bak[2Jery")
    assert ann["against"]["cookoff"].keys() == {"easy", "bots"}


async def test_a_guest_has_only_the_games_that_their_browser_played_under_their_name(tables):
    save(played(people={"Bob": "hard"}))  # another Bob, at the host's own terminal
    await tables.open("rummy")
    players = [await tables.join_as_guest(name, f"web:{name}") for name in ("Bob", "Cy")]
    await players[0].ask("start")
    await catch_up(*players)
    assert of_guest("web:Bob", "Bob") is None
    await play(players)
    for seat, name in enumerate(["Bob", "Cy"]):
        assert [(it.result.game, it.seat) for it in of_guest(f"web:{name}", name).played] == [("rummy", seat)]
    assert of_guest("web:Cy", "Bob") is None
    assert of_guest("web:stranger", "Bob") is None
