from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.storage.results import Facts, Result
from kitchen_tui.table.storage.stats import Stats, Tally, Versus, by_person
from tests.support.tables import play

QUICK = ["Ann", "Basil", "Saffron"], [None, "easy", "hard"]


def won_by(*winners, game="cookoff", seats=QUICK):
    return Result(game, seats[0], list(winners), Facts(seats[1]))


def work_out(results, you):
    return [Stats.of(played) for played in by_person(results, you)]


def test_wins_streaks_and_the_record_against_each_level():
    results = [
        won_by("Ann"),
        won_by("Ann", "Basil"),
        won_by("Saffron"),
        won_by(),
        won_by("Ann", game="rummy"),
    ]
    (ann,) = work_out(results, "Ann")
    assert (ann.games, ann.wins, ann.streak, ann.best_streak) == (5, 3, 1, 2)
    assert ann.by_game == {"cookoff": Tally(4, 2), "rummy": Tally(1, 1)}
    assert ann.bots == {"easy": Versus(5, 3, 0), "hard": Versus(5, 3, 1)}


def test_a_game_stays_with_the_name_that_it_was_played_under():
    friends = (["Bob", "Basil", "Chef"], [None, None, None])
    unnamed = (["Chef", "Basil", "Sage"], [None, "easy", "easy"])
    people = work_out([won_by("Basil", seats=friends)] * 2 + [won_by("Chef", seats=unnamed)], "Ann")
    assert [(it.name, it.games, it.wins) for it in people] == [
        ("Chef", 3, 1),
        ("Basil", 2, 2),
        ("Bob", 2, 0),
    ]
    assert people[0].bots == {"easy": Versus(1, 1, 0)}


async def test_a_guests_record_says_the_bots_level(tables, home):
    assert (LocalServices().progress("Ann"), (home / "games.sqlite3").exists()) == ([], False)
    (ann,) = await tables.deal("Ann", game="rummy", bots=["hard"], save=False)
    await play([ann])
    await ann.until(lambda: ann.all("record"))
    (person,) = LocalServices().progress("Ann")
    won = 0 in ann.view["game"]["outcome"]["winners"]
    assert person.stats.bots == {"hard": Versus(1, won, not won)}
