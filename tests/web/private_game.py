"""A game of Recipe Rummy that a phone can leave and come back to."""

from tests.support.processes import QUICK_RUMMY, play

YOUR_TURN = 'button "Draw"'
MISSING = "Are you one of the missing players?"


class Game:
    """Ann at a terminal and Bob on a phone, at a private table."""

    def __init__(self, evening):
        self.evening = evening
        evening.serve(*QUICK_RUMMY, "--start-at", 2, "--private")
        self.ann = evening.join("Ann", "--code", evening.host.code)

    def seat_bob(self, profile=None):
        """Returns at the start of his turn."""
        bob = self.evening.phone("Bob", profile=profile)
        play([self.ann], until=lambda view: view["phase"] == "playing" and not view["legal"])
        bob.wait_for(YOUR_TURN)
        return bob

    def sees_him_go(self):
        self.ann.expect("table", lambda table: any(person["away"] for person in table["people"]))

    def id_of(self, name):
        table = [message for message in self.ann.seen if message["type"] == "table"][-1]
        return next(person["id"] for person in table["people"] if person["name"] == name)

    def has_back(self, bob):
        """Nobody new has come, and this page is asked for Bob's move."""
        bob.wait_for(YOUR_TURN)
        table = self.ann.expect("table", lambda table: not any(person["away"] for person in table["people"]))
        return [person["name"] for person in table["people"]] == ["Ann", "Bob"]

    def lose_token(self, bob):
        """Returns a browser that has never been here, once it has been asked who it is."""
        bob.profile.close()
        self.sees_him_go()
        stranger = self.evening.phone()
        stranger.wait_for(MISSING)
        return stranger
