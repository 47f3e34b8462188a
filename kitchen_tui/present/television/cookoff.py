"""Cook-Off on the television."""

from kitchen_tui.games.cookoff.wording import money
from kitchen_tui.present.board.items import Food
from kitchen_tui.present.cookoff import HOW_TO_PLAY, CookOffItems, Tile
from kitchen_tui.present.television.common import Progress, Television
from kitchen_tui.text import tr


class CookOffTelevision(Television[CookOffItems]):
    def dishes(self, seat: int) -> list[str]:
        return [dish.recipe for dish in self.items.view.chefs[seat].dishes]

    def foods_in(self, dish: str) -> list[Food]:
        return [self.items.foods()[need] for need in self.items.deck.recipe[dish].needs]

    def progress(self, seat: int) -> Progress:
        takings, target = self.items.view.chefs[seat].takings, self.items.view.target
        # Translators: what a chef still needs to win: "$4 to go".
        return Progress(takings, target, tr("${value} to go", value=target - takings))

    def facts(self) -> str:
        return self.items.piles_in_words()

    def how_to_play(self) -> list[str]:
        return [tr(step) for step in HOW_TO_PLAY]

    def fanfare(self, dish: str) -> str:
        return f"{super().fanfare(dish)} +{money(self.items.deck.recipe[dish].price)}"

    def flips(self) -> list[Tile | None]:
        """This turn's tiles in the order that they were flipped, and None for each flip that is left."""
        view = self.items.view
        tiles = {item.name: item.face for item in self.items.tiles if isinstance(item.face, Tile)}
        return [*(tiles[at] for at in view.face_up), *[None] * (view.max_flips - len(view.face_up))]


TELEVISION = CookOffTelevision
