"""Someone whose browser has lost its token gets their seat back by a rejoin code, or by a yes."""

import re

import pytest

from kitchen_tui.table.server import claims
from net import limits
from net.errors import Refusal
from tests.support.page import Pages
from tests.support.tables import catch_up, kill, until

QUESTION = "Are you one of the missing players?"


class Evening:
    """Ann plays at a terminal and Bob on a phone, which has gone. Wes watches."""

    def __init__(self, tables, pages):
        self.tables, self.pages = tables, pages

    async def begin(self, **options):
        table = await self.tables.open(web=True, web_port=0, **options)
        self.ann = await self.tables.join("Ann", code=table.code)
        old_page = await self.pages.join(self.link, "Bob")
        self.wes = await self.tables.join("Wes", watch=True, code=table.code)
        await self.ann.ask("start")
        self.bob = table.roster.seats[1]
        await old_page.until(lambda: "hand" in old_page.parts)
        self.hand, self.code = hand_on(old_page), code_on(old_page)
        await self.lose(old_page)
        return self

    @property
    def link(self):
        return link_to(self.tables.table)

    async def lose(self, page):
        await page.close()
        await until(self.tables.table.claims.missing)

    async def claim(self, who="new phone"):
        page = await self.pages.open(self.link, who, name="", claim=self.bob.id)
        await self.ann.until(lambda: self.ann.table["claimed"] == [self.bob.id])
        return page

    async def answer(self, player, yes):
        return await player.ask("answer_claim", person=self.bob.id, yes=yes)

    async def try_door(self, who, **hello):
        return await (await self.pages.open(self.link, who, **hello)).ending()

    async def has_bobs_seat(self, page):
        await page.seated()
        return hand_on(page) == self.hand and page.kept["name"] == "Bob"


def link_to(table):
    return f"http://127.0.0.1:{table.invite.web_port}/{table.link_secret or ''}"


def hand_on(page):
    cards = [attributes for key, (_, attributes, _) in page.parts.items() if key.startswith("hand/item/")]
    assert cards
    return sorted(card["data-card"] for card in cards)


def code_on(page):
    return re.search(r"\w{6}$", page.kept["rejoinAdvice"])[0]


@pytest.fixture
async def pages():
    async with Pages() as pages:
        yield pages


@pytest.fixture
async def evening(tables, pages):
    return await Evening(tables, pages).begin()


async def test_a_yes_gives_back_the_seat_the_name_and_the_wins_and_shows_nothing_before(evening):
    ann, evening.bob.wins = evening.ann, 3
    asked = await evening.pages.open(evening.link, "new phone", name="")
    assert await asked.ending() == "seat_kept"
    assert QUESTION in asked.text
    page = await evening.claim()
    await page.sees("say that you are Bob")
    await ann.ask("chat", text="Is that you?")
    before = "".join(asked.received + page.received)
    assert not [secret for secret in [*evening.hand, evening.code, "Is that you?"] if secret in before]

    assert await evening.answer(ann, True) is None
    assert await evening.has_bobs_seat(page)
    await ann.catch_up()
    bob = ann.person("Bob")
    assert (bob["id"], bob["seat"], bob["wins"], bob["away"]) == (evening.bob.id, 1, 3, False)
    assert (len(ann.table["people"]), ann.table["claimed"]) == (3, [])
    assert ann.notices("seat_given") == ["Ann gave Bob their seat back, on another device."]


async def test_a_no_or_a_long_silence_gives_nothing(evening, monkeypatch):
    page = await evening.claim()
    await evening.answer(evening.ann, False)
    assert await page.ending() == "claim_refused"
    assert await evening.answer(evening.ann, True) == "no_such_person"
    monkeypatch.setattr(claims, "ANSWER_TIME", 0.01)
    assert await evening.try_door("new phone", claim=evening.bob.id) == "claim_refused"
    assert await evening.has_bobs_seat(await evening.pages.open(evening.link, "Bob"))


async def test_a_watcher_cannot_answer_even_as_the_dealer(evening):
    page = await evening.claim()
    await evening.ann.ask("give_controls", person=evening.wes.id)
    assert [await evening.answer(evening.wes, yes) for yes in (True, False)] == ["not_allowed"] * 2
    assert evening.wes.table["claimed"] == [evening.bob.id]
    assert not page.kept


async def test_a_claimant_who_sits_down_in_another_tab_cannot_say_yes_to_themselves(evening):
    await evening.ann.ask("to_lobby")
    await evening.claim("Eve")
    await evening.pages.join(evening.link, "Eve", is_new=True)
    table = evening.tables.table
    eve = next(member for member in table.roster.seats if member.name == "Eve")
    with pytest.raises(Refusal, match="Nobody is asking"):
        table.claims.answer(eve, evening.bob.id, yes=True)
    assert eve.identity != evening.bob.identity


async def test_two_claims_to_one_seat_both_fall(evening):
    first = await evening.claim()
    assert await evening.try_door("Eve", claim=evening.bob.id) == "claim_refused"
    assert await first.ending() == "claim_refused"
    assert await evening.answer(evening.ann, True) == "no_such_person"


async def test_a_claimant_who_leaves_withdraws_the_question(evening):
    await (await evening.claim()).close()
    await evening.ann.until(lambda: evening.ann.table["claimed"] == [])
    assert await evening.answer(evening.ann, True) == "no_such_person"


@pytest.mark.parametrize("change", ["returns", "is removed", "uses the code"])
async def test_a_claim_falls_when_its_player(evening, change):
    page = await evening.claim("Eve")
    if change == "is removed":
        await evening.ann.ask("remove", person=evening.bob.id)
    else:
        await evening.pages.join(evening.link, "Bob" if change == "returns" else "Rob", code=evening.code)
    assert await evening.answer(evening.ann, True) == "no_such_person"
    assert evening.ann.table["claimed"] == []
    assert "table" not in page.kept


async def test_only_a_missing_players_seat_can_be_asked_for(evening):
    for person in evening.ann.id, evening.wes.id, 99:
        assert await evening.try_door("Eve", claim=person) == "seat_kept"
    await evening.ann.catch_up()
    assert not any(table["claimed"] for table in evening.ann.all("table"))


async def test_a_stranger_can_ask_only_a_few_times_and_not_at_all_at_a_locked_table(evening):
    ann = evening.ann
    await ann.ask("lock", locked=True)
    assert await evening.try_door("Eve", claim=evening.bob.id) == "locked"
    await ann.ask("lock", locked=False)
    assert not any(table["claimed"] for table in ann.all("table"))

    for number in range(limits.WRONG_TRIES_PER_ADDRESS):
        await (await evening.claim(f"Eve {number}")).close()
        await ann.until(lambda: ann.table["claimed"] == [])
    heard = len(ann.seen)
    assert await evening.try_door("Eve again", claim=evening.bob.id) == "too_many_tries"
    await ann.catch_up()
    assert len(ann.seen) == heard


async def test_a_rejoin_code_needs_no_yes_even_at_a_locked_table(evening):
    await evening.ann.ask("lock", locked=True)
    page = await evening.pages.open(evening.link, "new phone", name="", code=f" {evening.code.upper()}.")
    assert await evening.has_bobs_seat(page)


async def test_a_rejoin_code_is_told_to_its_owner_alone_and_takes_no_seat_that_is_in_use(evening):
    await evening.pages.join(evening.link, "Bob")
    eve = await evening.pages.join(evening.link, "Eve")
    await catch_up(evening.ann, evening.wes)
    assert evening.code not in str([evening.ann.seen, evening.wes.seen, eve.received])
    assert await evening.try_door("Mal", code=evening.code) == "wrong_rejoin_code"


async def test_wrong_rejoin_codes_are_limited(evening):
    for number in range(limits.WRONG_TRIES_PER_ADDRESS):
        assert await evening.try_door(f"Eve {number}", code="寿wrong") == "wrong_rejoin_code"
    assert await evening.try_door("Eve", code=evening.code) == "too_many_tries"
    assert await evening.has_bobs_seat(await evening.pages.open(evening.link, "Bob"))


@pytest.mark.parametrize("resumed", [False, True])
async def test_the_old_token_and_the_old_code_stop_working(evening, resumed):
    page, tables = await evening.claim(), evening.tables
    await evening.answer(evening.ann, True)
    await evening.lose(await page.seated())
    if resumed:
        await kill(tables.listeners)
        await tables.open(resume="")
    assert await evening.try_door("Bob", table=tables.table.id) == "unknown_token"
    assert await evening.try_door("Bob", code=evening.code) == "wrong_rejoin_code"
    assert await evening.has_bobs_seat(await evening.pages.open(evening.link, "new phone", name=""))


async def test_a_code_from_before_a_resume_still_opens_its_seat(evening):
    await kill(evening.tables.listeners)
    await evening.tables.open(resume="")
    page = await evening.pages.open(evening.link, "new phone", name="", code=evening.code)
    assert await evening.has_bobs_seat(page)


async def test_a_terminals_token_ends_when_a_phone_is_given_its_seat(tables, pages):
    ann, bob = await tables.deal("Ann", "Bob", web=True, web_port=0)
    token = bob.drop()
    await until(tables.table.claims.missing)
    page = await pages.open(link_to(tables.table), "phone", claim=bob.id)
    await ann.until(lambda: ann.table["claimed"])
    await ann.ask("answer_claim", person=bob.id, yes=True)
    await page.seated()
    assert not tables.table.admission.lets_in_token(token)
    await kill(tables.listeners)
    await tables.open(resume="")
    assert not tables.table.admission.lets_in_token(token)


async def test_a_private_table_tells_a_stranger_no_names_and_takes_no_claim(tables, pages):
    evening = await Evening(tables, pages).begin(private=True)
    endings = set()
    for secret in ["", *"abcdefg"]:
        page = await pages.open(evening.link, "Eve", secret=secret, claim=evening.bob.id, code=evening.code)
        endings.add(await page.ending())
        assert "Bob" not in "".join(page.received)
    assert endings == {"link_needed", "wrong_code", "too_many_tries"}


async def test_closing_the_table_ends_an_open_claim(evening):
    page = await evening.claim()
    await evening.tables.listeners.close()
    assert await page.ending() == "closed"
