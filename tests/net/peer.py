"""A host or a browser for the discovery tests to run in a namespace. It prints and reads JSON lines."""

import asyncio
import json
import os
import sys
from dataclasses import asdict, replace
from pathlib import Path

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


async def host(table, title, bind=None):
    """Each line of input is a list of changes to the advertisement."""
    server, port = await listen(table, bind)
    advert = Advert(table, title, "cookoff", 1, 6, "lobby", private=False)
    advertiser = Advertiser(bind)
    await advertiser.start(advert, port)
    say(port=port, problem=advertiser.problem)
    async for changes in orders():
        for change in changes:
            advert = replace(advert, **change)
            advertiser.update(advert)
            await asyncio.sleep(0.05)
    await advertiser.close()
    await server.close()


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
        say(tables=[{**asdict(t.advert), "address": t.address} for t in tables], problem=browser.problem)

    browser = Browser(bind, show)
    await browser.start()
    show(browser.tables)
    async for _ in orders():
        pass
    await browser.close()


if __name__ == "__main__":
    asyncio.run({"host": host, "liar": liar, "browse": browse}[sys.argv[1]](*sys.argv[2:]))
