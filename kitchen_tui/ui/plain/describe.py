"""The table, its people and the rulebook in words."""

import re

from kitchen_tui import builtin, games
from kitchen_tui.games.game import Game
from kitchen_tui.games.phrases import count, listing
from kitchen_tui.games.scene import AnyScene
from kitchen_tui.games.words import pick
from kitchen_tui.table.protocol.messages import Person, TableInfo
from net.addresses import format_address


def person(table: TableInfo, who: Person) -> str:
    aid = games.load(table.game).aid
    notes = {
        "you": who.id == table.you,
        f"{who.bot} bot": who.bot is not None,
        "in the next game": who.plays_next and who.seat is None,
        "away": who.away,
        "a bot is standing in": who.stand_in,
        aid.label if aid else "aided": who.aided,
        count(who.wins, "win"): who.wins > 0,
    }
    true = [note for note, holds in notes.items() if holds]
    return f"{who.name} ({', '.join(true)})" if true else who.name


def seats(table: TableInfo) -> str:
    seated = [person(table, who) for who in table.seated]
    return f"Seated: {', '.join(seated) or 'nobody'}."


def watchers(table: TableInfo) -> str:
    watching = [person(table, who) for who in table.watchers]
    return f"Watching: {', '.join(watching)}." if watching else ""


def plain_users(table: TableInfo) -> str:
    others = [who.name for who in table.people if who.plain and who.id != table.you]
    return f"Also in the line mode, which remembers flips: {listing(others)}." if others else ""


def controls(table: TableInfo) -> str:
    if table.controls == table.you:
        return "You have the lobby controls."
    holder = table.name_of(table.controls)
    return f"{holder} has the lobby controls." if holder else ""


def choices(table: TableInfo) -> dict[str, str]:
    """What will be played, one sentence for each choice."""
    game = games.load(table.game)
    deck = next((deck.name for deck in table.decks if deck.id == table.deck), table.deck)
    aided = ", ".join(who.name for who in table.people if who.aided)
    options = {
        option.key: f"{option.label}: {option.show(table.settings.get(option.key, option.default))}."
        for option in game.options
    }
    return {
        "game": f"{game.title}, with the {deck} deck.",
        **options,
        "starter": f"Starter: {table.name_of(table.starter) or 'random'}.",
        "turn time": f"Turn time: {f'{table.turn_time:g} s' if table.turn_time else 'off'}.",
        **({"pace": f"Bots' pace: {table.pace}."} if table.pace else {}),
        **({"aid": f"{game.aid.label.capitalize()}: {aided or 'nobody'}."} if game.aid else {}),
    }


def suggestion(table: TableInfo) -> str:
    game, seats = games.load(table.game), sum(who.plays_next for who in table.people)
    changes = game.suggest(table.settings, seats) if game.suggest and table.controls == table.you else {}
    words = [f"set {key.replace('_', ' ')} {value}" for key, value in changes.items()]
    return f"For a better game with {seats} players, type {listing(words)}." if words else ""


def invitation(table: TableInfo, code: str | None) -> list[str]:
    """What to tell people who want to join."""
    invite = table.invite
    if invite.port is None:
        return []
    lines = ["People on this network see this table when they run kitchen."] if invite.advertised else []
    lines += [f"To join: kitchen join {format_address(host, invite.port)}" for host in invite.addresses]
    if invite.ssh_port is not None:
        lines += [f"To join by SSH: ssh -p {invite.ssh_port} NAME@{host}" for host in invite.addresses]
        lines.append("For the line mode by SSH, add +plain to the name.")
        lines.append(f"SSH fingerprint: {invite.ssh_fingerprint}")
    if invite.web_url:
        lines.append(f"To join in a browser: {invite.web_url}")
        lines.append("That link is not encrypted: a snooper could see a browser's hand or take its seat.")
    if invite.private:
        lines.append(f"The table is private. Its code is {code}" if code else "The table is private.")
    return lines


def rejoin_code(table: TableInfo) -> str:
    return f"If you are cut off, your rejoin code is {table.rejoin_code}" if table.rejoin_code else ""


def result(game: Game, scene: AnyScene) -> list[str]:
    outcome = scene.view.outcome
    places = [
        f"Place {row.place}: {scene.who(row.seat)}, {game.wording.score(row)}." for row in outcome.ranking
    ]
    return [f"Game over. {game.wording.status(scene)}", *places]


def read_rules(game: str, typed: str) -> list[str]:
    sections = _sections(builtin.rulebook(game))
    if typed:
        chosen = pick(typed, "section", [*sections, "all"])
        return [
            line for title, lines in sections.items() if chosen in (title, "all") for line in [title, *lines]
        ]
    title, summary, *rest = sections
    return [*sections[title], *sections[summary], f"For more, type rules and one of: {', '.join(rest)}, all."]


def _sections(markdown: str) -> dict[str, list[str]]:
    """Each heading's paragraphs, list items and table rows, one to a line and without markup."""
    sections: dict[str, list[str]] = {}
    lines: list[str] = []
    for block in re.split(r"\n\s*\n|\n(?=\s*(?:[-*#|]|\d+\.) ?)(?!\*\*)", markdown):
        text = " ".join(re.sub(r"^\s*[-*>] |[*`]", "", block).split())
        if text.startswith("#"):
            lines = sections.setdefault(text.lstrip("# "), [])
        elif text.strip("|-: "):
            lines.append(text.strip("| ").replace(" | ", ": "))
    return {title: lines for title, lines in sections.items() if lines}
