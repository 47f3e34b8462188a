"""Keeps multicast DNS running on whatever networks this machine is on, as they come and go."""

import asyncio
import importlib
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from net.addresses import RECHECK_TIME, Interface, interfaces, is_loopback, parse_bind
from net.errors import NetError
from net.text import clean
from net.words import tr

if TYPE_CHECKING:
    from net.discovery.mdns import Mdns


class MdnsRunner(ABC):
    """The base of Advertiser and Browser. It restarts their `_work` whenever the networks change.

    It never raises: while discovery cannot work, `problem` says why.
    """

    def __init__(self, bind: str | None) -> None:
        self.problem: str | None = None
        self._bind = bind
        self._task: asyncio.Task[None] | None = None
        self._tried = asyncio.Event()

    async def start(self) -> None:
        if not is_loopback(self._bind):
            self._task = asyncio.create_task(self._keep_running())
            await self._tried.wait()

    async def close(self) -> None:
        task, self._task = self._task, None
        if task:
            task.cancel()
            await asyncio.wait([task])
        self._tried.set()

    @abstractmethod
    async def _work(self, mdns: "Mdns", networks: list[Interface]) -> None:
        """Run until cancelled."""

    def _report(self, problem: str | None) -> None:
        self.problem = problem
        self._tried.set()

    async def _keep_running(self) -> None:
        while True:
            try:
                await self._run_until_networks_change()
                continue
            except NetError as error:
                self._report(str(error))
            except Exception as error:  # zeroconf fails in many ways, and none of them may stop a game
                cause = clean(getattr(error, "strerror", None) or str(error), 100)
                self._report(
                    tr(
                        "Discovery cannot start here ({cause}). Join by typing the host's address.",
                        cause=cause,
                    )
                )
            await asyncio.sleep(RECHECK_TIME)

    async def _run_until_networks_change(self) -> None:
        networks = self._networks()
        module = await asyncio.to_thread(importlib.import_module, "net.discovery.mdns")
        mdns: Mdns = module.Mdns([network.ip for network in networks])
        work = asyncio.create_task(self._work(mdns, networks))
        try:
            self._report(None)
            while await asyncio.to_thread(self._networks) == networks:
                await asyncio.wait([work], timeout=RECHECK_TIME)
                if work.done():
                    work.result()
        finally:
            work.cancel()
            await asyncio.wait([work])
            await mdns.close()

    def _networks(self) -> list[Interface]:
        networks = interfaces()
        if not networks:
            raise NetError(
                "no_network", tr("This machine is not on a network. Connect it to Wi-Fi or a cable.")
            )
        if self._bind is None or parse_bind(self._bind).is_unspecified:
            return networks
        if chosen := [network for network in networks if network.ip == self._bind]:
            return chosen
        raise NetError(
            "bad_bind",
            tr(
                "Discovery needs an IPv4 address of this machine, and {address} is not one. "
                "Change --bind or KITCHEN_BIND.",
                address=self._bind,
            ),
        )
