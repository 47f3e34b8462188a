"""A private table: its code, its tokens, and what a stranger or a relay can get."""

import asyncio
import contextlib
import hmac

import pytest
from spake2 import SPAKE2_A

from net import limits
from net.client import dial, prove_code, show_token
from net.code import WORDS, CodeLock, new_code, normalise
from net.errors import Closed, NetError, Rejected
from net.handshake import offer_token
from net.pake import KeyExchange
from net.tls import Identity
from tests.net.wire import GREETING, connect, fake_host

pytestmark = pytest.mark.usefixtures("nothing_logged")

CODE = "basil-lemon-spoon"


@pytest.fixture
def lock():
    return CodeLock(CODE)


@pytest.fixture
async def private(open_table, lock):
    return await open_table(lock=lambda: lock, knows_token=lambda token: token == "anns")


async def refusal(step):
    with pytest.raises(NetError) as caught:
        await step
    return caught.value.code


async def open_exchange(wire, password, fingerprint):
    """The client's half as docs/wire.md gives it. Returns the two confirmations."""
    spake = SPAKE2_A(password, idA=b"kitchen client", idB=b"kitchen host " + fingerprint.encode())
    reply = await wire.ask({"type": "code", "share": spake.start().hex()})
    key = spake.finish(bytes.fromhex(reply["share"]))
    return [
        {"type": "confirm", "mac": hmac.digest(key, side, "sha256").hex()} for side in (b"client", b"host")
    ]


def test_a_code_is_three_of_128_words():
    assert len(set(WORDS)) == 128
    codes = [new_code().split("-") for _ in range(20)]
    assert all(len(words) == 3 and set(words) <= set(WORDS) for words in codes)
    assert len(set(map(tuple, codes))) > 15


def test_a_typed_code_is_forgiven_its_case_and_spacing(lock):
    assert normalise(CODE) == "basillemonspoon"
    assert lock.check("a", " Basil LEMON_spoon\n")
    assert not lock.check("a", "basil lemon é\udc80")


async def test_the_right_code_gets_in(private):
    greeted = await private.dial()
    assert greeted.private
    await prove_code(greeted, "Basil Lemon Spoon")
    assert await private.serves(greeted.link)


async def test_a_client_written_from_the_docs_gets_in(private, identity):
    async with connect(private.port) as wire:
        ours, theirs = await open_exchange(wire, b"basillemonspoon", identity.fingerprint)
        assert await wire.ask(ours) == theirs
        assert await wire.ask({"type": "echo"}) == {"type": "echo"}


async def test_wrong_tries_are_limited_across_doors_and_a_token_still_works(private, lock):
    for _ in range(limits.WRONG_TRIES_PER_ADDRESS - 1):
        assert not lock.check("127.0.0.1", "typed at the other door")
    assert await refusal(prove_code(await private.dial(), "basil-lemon-fork")) == "wrong_code"
    assert await refusal(prove_code(await private.dial(), CODE)) == "too_many_tries"
    with pytest.raises(Rejected):
        lock.check("127.0.0.1", CODE)
    assert private.links.empty()

    greeted = await private.dial()
    await show_token(greeted, "anns")
    assert await private.serves(greeted.link)


async def test_exchanges_opened_together_get_no_extra_guesses(private, identity, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_TRIES_PER_ADDRESS", 1)
    async with connect(private.port) as first, connect(private.port) as second:
        wrong, _ = await open_exchange(first, b"guess", identity.fingerprint)
        right, _ = await open_exchange(second, b"basillemonspoon", identity.fingerprint)
        assert (await first.ask(wrong))["code"] == "wrong_code"
        assert (await second.ask(right))["code"] == "too_many_tries"


async def test_an_unknown_token_can_be_followed_by_the_code(private):
    greeted = await private.dial()
    assert await refusal(offer_token(greeted.link, "bos")) == "unknown_token"
    await prove_code(greeted, CODE)
    assert await private.serves(greeted.link)


@pytest.mark.parametrize(
    ("messages", "codes"),
    [
        ([{"type": "join"}], ["code_required"]),
        ([{"type": "confirm", "mac": ""}], ["code_required"]),
        (
            [{"type": "token", "token": []}, {"type": "token", "token": "anns"}],
            ["unknown_token", "code_required"],
        ),
        ([{"type": "code"}], ["bad_handshake"]),
        ([{"type": "code", "share": "zz" * 33}], ["bad_handshake"]),
        ([{"type": "code", "share": "41" + "00" * 32}], ["bad_handshake"]),
        ([{"type": "code", "share": "4101" + "00" * 31}], ["bad_handshake"]),
    ],
)
async def test_a_stranger_gets_only_errors(private, messages, codes):
    async with connect(private.port) as wire:
        for message in messages:
            wire.send(message)
        assert await wire.last_words() == codes
    assert private.links.empty()


async def test_a_code_is_never_dropped_for_an_open_table(table):
    greeted = await table.dial()
    assert await refusal(prove_code(greeted, CODE)) == "not_private"
    with pytest.raises(Closed):
        await greeted.link.receive()


async def test_a_relay_gets_nowhere_and_never_sees_the_code(private, identity, tmp_path):
    seen = []

    async def relay(victim):
        async with connect(private.port, hello=False) as host:
            while True:
                seen.append(await victim.receive())
                victim.send(await host.ask(seen[-1]))

    async def join_through(relays_identity):
        async with fake_host(relay, relays_identity) as port:
            greeted = await dial(["127.0.0.1"], port)
            with contextlib.closing(greeted.link):
                await prove_code(greeted, CODE)

    assert await refusal(join_through(Identity.load(tmp_path))) == "wrong_code"
    assert private.links.empty()
    assert [message["type"] for message in seen] == ["hello", "code", "confirm"]
    assert "basil" not in str(seen)
    assert b"basil".hex() not in str(seen)
    await join_through(identity)  # the relay itself is sound: only its certificate gave it away


async def test_a_host_that_lets_anyone_in_is_not_trusted(identity):
    async def pretend(wire):
        await wire.receive()
        await wire.ask(GREETING | {"private": True})
        share = (await asyncio.to_thread(KeyExchange, "host", "guess", identity.fingerprint)).share
        wire.send(await wire.ask({"type": "code", "share": share}))  # the client's own confirmation

    async with fake_host(pretend, identity) as port:
        assert await refusal(prove_code(await dial(["127.0.0.1"], port), CODE)) == "wrong_code"
