"""Recipe Rummy on the television."""

from kitchen_tui.games.rummy.deck import WILDCARD
from kitchen_tui.present.board.items import Food
from kitchen_tui.present.rummy import HOW_TO_PLAY, RummyItems
from kitchen_tui.present.television.common import Progress, Television
from kitchen_tui.text import tr, trn


class RummyTelevision(Television[RummyItems]):
    def dishes(self, seat: int) -> list[str]:
        return [dish.recipe for dish in self.items.view.cooks[seat].dishes]

    def foods_in(self, dish: str) -> list[Food]:
        return [self.items.card(line.cards[0]).food for line in self.items.deck.recipe[dish].lines]

    def progress(self, seat: int) -> Progress:
        """Between turns a cook holds as many cards as their recipe has, so each spare one is one to go."""
        view, cook = self.items.view, self.items.view.cooks[seat]
        has_drawn = seat == view.turn and view.step == "discard"
        goal = cook.cards - 1 if has_drawn else cook.cards
        if has_drawn and view.laid_down:  # the count of spare cards is still that of the last recipe
            return Progress(0, goal, tr("New recipe"))
        if not cook.spare:
            return Progress(goal, goal, tr("Ready!"))
        # Translators: how many cards a cook still lacks. It is shown in large letters, so keep it short.
        return Progress(goal - cook.spare, goal, trn("{count} to go", "{count} to go", cook.spare))

    def facts(self) -> str:
        return self.items.recipes_left()

    def how_to_play(self) -> list[str]:
        return [tr(step) for step in HOW_TO_PLAY]

    def wildcard(self) -> Food:
        return self.items.foods()[WILDCARD]

    def about_discards(self) -> str:
        """For their pile, while it is empty."""
        return tr("The next cook may take whatever is thrown here.")

    def about_wildcards(self) -> str:
        """For their panel, until one is laid."""
        return tr("A wildcard in a finished recipe goes to whoever swaps the real card for it.")


TELEVISION = RummyTelevision
