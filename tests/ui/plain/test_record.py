from kitchen_tui.ui.plain.home import LineFlows
from tests.support.saved_games import played, save, won


async def test_the_record_the_cookbook_and_the_next_opponent(services, plain):
    rummy = played("rummy", {"Bob": "normal"})
    save(rummy, *[won(bots=["easy", "normal"])] * 4)
    async with plain(LineFlows(services, "Ann").open(None)) as ann:
        await ann.ask("stats", "Cook-Off: won 4 of the last 4 against normal bots. Time to try hard ones!")
        await ann.hear("Against normal bots: won 4, lost 0 of 4")
        await ann.hear("Holding steady: 100% in the last 2 games")
        await ann.hear(r"Dishes cooked: \d of 104\. For more, type cookbook")
        await ann.hear("Bob: . wins? in 1 game")
        await ann.hear("Next opponent: hard. Type bots easy hard")
        await ann.ask("cookbook bob", f"Cooked: {rummy.state.cooks[0].dishes[0].recipe}")
        await ann.hear("Still to cook: ")
        await ann.ask("cookbook Zed", "Zed")

        await ann.ask("bots", "Which game")
        await ann.ask("2", "Your turn")
        await ann.ask("options", "Recipes: short")
        await ann.ask("quit", "You left the table. Cook-Off: won 4 of the last 4 .* Type bots easy hard")


async def test_the_lobby_says_how_long_each_length_takes(services, plain):
    async with plain(LineFlows(services, "Ann").open(None)) as ann:
        await ann.ask("share Ann, Bob", "Seated: .*Bob")
        whole = int((await ann.ask("game rummy", r"Length: about (\d+) min"))[1])
        each = await ann.ask("options", r"Recipes: short \((\d+) min\), 8 .*, 12 .*, all \((\d+) min\)")
        assert 1 < int(each[1]) < int(each[2]) == whole
        await ann.ask("set recipes short", f"Length: about {each[1]} min")
