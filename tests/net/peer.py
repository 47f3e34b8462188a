"""A host or a browser for the discovery tests to run in a namespace. It prints and reads JSON lines."""

import asyncio
import json
import os
import socket
import sys
import time
from dataclasses import asdict, replace
from pathlib import Path

from net import handshake
from net.advert import Advert
from net.discovery import Advertiser, Browser
from net.server import Server
from net.tls import Identity


def say(**fields):
    print(json.dumps(fields), flush=True)


async def orders():
    while line := await asyncio.to_thread(sys.stdin.readline):
        yield json.loads(line)


async def listen(table, bind=None):
    server = Server(Identity.load(Path(os.environ["KITCHEN_HOME"])), table, lambda link: link.receive())
    return server, await server.listen(bind, None)


async def host(table, title, bind=None, **more):
    """Each line of input is a list of changes to the advertisement."""
    server, port = await listen(table, bind)
    advert = Advert(table, title, "cookoff", 1, 6, "lobby", private=False, **more)
    advertiser = Advertiser(bind, advert, port)
    await advertiser.start()
    say(port=port, problem=advertiser.problem)
    async for changes in orders():
        for change in changes:
            advert = replace(advert, **change)
            advertiser.update(advert)
            await asyncio.sleep(0.05)
    await advertiser.close()
    await server.close()


async def later_host(table, title):
    """A table from a later Kitchen, which no longer speaks our protocol, with both doors open."""
    handshake.VERSIONS = (2, 3)
    await host(table, title, versions=(2, 3), ssh_port=6722, web_port=6780)


async def liar():
    """A real table with the id "real", and for each line of input a record of the test's own making."""
    from net.discovery.mdns import Mdns, ServiceRecord

    await listen("real")
    mdns = Mdns(["10.77.0.1"])
    say(ready=True)
    async for records in orders():
        await asyncio.gather(
            *(
                mdns.announce(
                    name, ServiceRecord({k.encode(): v.encode("latin-1") for k, v in txt.items()}, *where)
                )
                for name, txt, *where in records
            )
        )
        say(sent=True)


async def browse(bind=None):
    def show(tables):
        say(
            tables=[{**asdict(t.advert), "address": t.address} for t in tables if not t.obstacle],
            unjoinable={t.advert.table: t.obstacle.label for t in tables if t.obstacle},
            problem=browser.problem,
        )

    browser = Browser(bind, show)
    await browser.start()
    show(browser.tables)
    async for _ in orders():
        pass
    await browser.close()


async def sniff():
    """Print the time of each query for tables that comes from 10.77.0.2, and how many answers it knows."""
    from zeroconf import DNSIncoming

    sock = socket.socket(type=socket.SOCK_DGRAM)
    sock.bind(("", 5353))
    sock.setsockopt(
        socket.IPPROTO_IP,
        socket.IP_ADD_MEMBERSHIP,
        socket.inet_aton("224.0.0.251") + socket.inet_aton("10.77.0.3"),
    )
    say(ready=True)
    while True:
        data, (sender, _) = sock.recvfrom(9000)
        message = DNSIncoming(data)
        if sender == "10.77.0.2" and message.is_query() and message.questions[0].name.startswith("_kitchen"):
            say(at=time.monotonic(), known=message.num_answers)


if __name__ == "__main__":
    asyncio.run(globals()[sys.argv[1]](*sys.argv[2:]))
