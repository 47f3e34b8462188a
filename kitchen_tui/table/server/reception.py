"""What the browser door asks of a table."""

from kitchen_tui.table.server.table import Table
from net.web.site import Missing


class TableReception:
    """It implements `Reception`."""

    def __init__(self, table: Table) -> None:
        self.table_id = table.id
        self._admission, self._claims = table.admission, table.claims

    def knows(self, identity: str) -> bool:
        return identity in self._admission.known_identities()

    def lets_in(self, identity: str) -> bool:
        return identity in self._admission.identities_let_in()

    def check_lock(self) -> None:
        self._admission.check_lock(is_let_in=False)

    def missing(self) -> list[Missing]:
        return [Missing(member.id, member.name) for member in self._claims.missing()]

    def redeem(self, ticket: str, identity: str) -> None:
        self._claims.redeem(ticket, identity)

    def take_back_by_code(self, code: str, identity: str, address: str) -> bool:
        return self._claims.take_back_by_code(code, identity, address)

    async def ask_for_seat(self, person: int, identity: str, address: str) -> bool:
        return await self._claims.ask(person, identity, address)
