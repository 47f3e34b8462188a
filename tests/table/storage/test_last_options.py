import pytest


async def test_a_table_starts_with_the_options_last_chosen_at_one_of_its_kind(tables):
    _, ann = await tables.host(settings={"look_time": "1"}, bot_delay=None)
    deck = ann.table["decks"][1]["id"]
    await ann.ask(
        "configure", deck=deck, settings={"target": "8", "actions": "off"}, turn_time=30, pace="brisk"
    )
    await ann.ask("configure", game="rummy", settings={"recipes": "short"})

    _, ann = await tables.host(settings={"actions": "on"}, bot_delay=None)
    assert ann.table["settings"] == {"target": "8", "look_time": "3", "burn_window": "4", "actions": "on"}
    assert (ann.table["deck"], ann.table["turn_time"], ann.table["pace"]) == (deck, 30, "brisk")
    await ann.ask("configure", game="rummy")
    assert ann.table["settings"] == {"recipes": "short"}

    _, alone = await tables.host(offline=True)
    assert (alone.table["settings"]["target"], alone.table["turn_time"]) == ("10", None)
    assert (await tables.open()).setup.deck_id == "diner"  # `serve`


@pytest.mark.parametrize(
    "stored",
    [
        "{",
        '{"turn_time": -1}',
        '{"pace": "mad", "games": {"go": {}, "rummy": {"deck": "gone", "settings": {"recipes": "x"}}}}',
        '{"games": {"rummy": {"settings": {"recipes": "3"}}}}',  # too few for four cooks
    ],
)
async def test_options_that_no_longer_fit_never_stop_a_quick_game(tables, home, stored):
    (home / "options").mkdir(parents=True)
    (home / "options/local.json").write_text(stored, encoding="utf-8")
    _, ann = await tables.host(game="rummy", offline=True, bots=["easy"] * 3, start_at=4, bot_delay=None)
    assert ann.view["phase"] == "playing"
    assert (ann.table["settings"], ann.table["pace"]) == ({"recipes": "all"}, "normal")


async def test_quick_rummy_is_short_until_another_length_is_chosen(tables):
    async def quick(game="rummy"):
        return (await tables.host(game=game, offline=True, quick=True, bots=["easy"] * 2, start_at=3))[1]

    ann = await quick("cookoff")
    await ann.ask("to_lobby")
    await ann.ask("configure", game="rummy", deck="supper")
    assert ann.table["settings"] == {"recipes": "short"}
    _, ordinary = await tables.host(game="rummy", offline=True)
    assert ordinary.table["settings"] == {"recipes": "all"}  # short was never chosen, so it is not kept

    ann = await quick()
    assert (ann.table["deck"], ann.view["game"]["recipe_pile"]) == ("supper", 4)
    await ann.ask("to_lobby")
    await ann.ask("configure", settings={"recipes": "all"})
    assert (await quick()).view["game"]["recipe_pile"] == 13
