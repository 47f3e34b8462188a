CRASH = "Kitchen ran into a fault of its own and had to stop. Start it again to rejoin or resume the game."


class Refusal(Exception):
    """Something that cannot be done, with a stable code and a sentence that says what to do instead."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
