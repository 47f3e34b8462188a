"""The presenter's rows, the result and the rulebook, as lines to read out."""

import re
from collections.abc import Iterable, Mapping

from kitchen_tui.games import rulebook
from kitchen_tui.games.game import Game
from kitchen_tui.games.phrases import entry
from kitchen_tui.games.scene import AnyScene
from kitchen_tui.games.words import word
from kitchen_tui.present import invitation as ways_in
from kitchen_tui.present import lobby, options, people
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.text import all_of, sentences, series, tr
from kitchen_tui.ui.plain import words
from kitchen_tui.ui.plain.words import line, pick_word


def everyone(session: TableSession) -> list[str]:
    return [said for said in (seats(session), watchers(session), line_mode_users(session)) if said]


def seats(session: TableSession) -> str:
    return tr("Seated: {people}.", people=_with_facts(session, session.table.seated) or tr("nobody"))


def watchers(session: TableSession) -> str:
    if not session.table.watchers:
        return ""
    return tr("Not seated: {people}.", people=_with_facts(session, session.table.watchers))


def _with_facts(session: TableSession, some: Iterable[Person]) -> str:
    described = []
    for person in some:
        facts = series(people.facts(session, person))
        # Translators: such as "Ann (you, dealer)".
        described.append(tr("{name} ({facts})", name=person.name, facts=facts) if facts else person.name)
    return series(described)


def line_mode_users(session: TableSession) -> str:
    """Who can read back what others must remember."""
    if session.party.is_shared:
        names = all_of(person.name for person in session.party.people)
        return tr(
            "At this computer: {names}. The scroll-back shows every hand, so do not read back.", names=names
        )
    others = [who.name for who in session.table.people if who.plain and who.id != session.table.you]
    if not others:
        return ""
    return tr("Also in the line mode, which remembers flips: {names}.", names=all_of(others))


def dealer(session: TableSession) -> str:
    if session.is_dealer and not session.party.is_shared:
        return tr("You are the dealer.")
    if session.dealer_name:
        return tr("{name} is the dealer.", name=session.dealer_name)
    return tr("Nobody is the dealer just now.")


def choices(session: TableSession) -> dict[str, str]:
    """What will be played: a line for each of the lobby's rows, by its id."""
    rows = [*options.game_options(session), options.pace(session)]  # the pace can be set before a bot sits
    return {row.id: entry(row.label, row.value) for row in rows if row.id != "open_hands"}


def suggestion(session: TableSession) -> str:
    suggested = lobby.suggestion(session)
    if not (suggested and suggested.choice):
        return ""
    return sentences(suggested.hint, tr("Type {choices}.", choices=session.device.key_for(suggested.choice)))


def invitation(session: TableSession) -> list[str]:
    """What to tell people who want to join. A door that is shut is left out."""
    invite, lines = session.table.invite, []
    is_open = {"address": True, "private": invite.private, "ssh": invite.ssh_port, "web": invite.web_url}
    for row in ways_in.rows(session):
        if not is_open.get(row.id):
            continue
        # Translators: such as "Friends type: kitchen join 192.168.1.20". A full stop would be typed too.
        lines += [tr("{label}: {command}", label=row.label, command=row.value), row.hint]
        if row.id == "address" and session.party.machine and len(invite.addresses) > 1:
            other = line(words.ADDRESS, invite.addresses[1])
            lines.append(tr("If they cannot reach it, give out another: {command}", command=other))
        if row.id == "ssh":
            lines.append(tr("For the line mode by SSH, add {suffix} to the name.", suffix="+plain"))
            lines.append(tr("SSH fingerprint: {fingerprint}", fingerprint=invite.ssh_fingerprint))
    return lines


def rejoin_code(session: TableSession) -> str:
    code = session.table.rejoin_code
    return tr("If you are cut off, your rejoin code is {code}", code=code) if code else ""


def first_turn(scene: AnyScene) -> str:
    return scene.tr_for(scene.view.turn, "It is your turn.", "It is {name}'s turn.")


def result(game: Game, scene: AnyScene) -> list[str]:
    lines = [sentences(tr("Game over."), game.wording.status(scene))]
    for row in scene.view.outcome.ranking:
        player, score = scene.player(row.seat), game.wording.score(row)
        lines.append(tr("Place {place}: {player}, {score}.", place=row.place, player=player, score=score))
    return lines


def rules(game: Game, settings: Mapping[str, str], typed: str) -> list[str]:
    """The section that was typed, or else the opening ones."""
    sections = _sections(rulebook.at_table(game, settings))
    if typed:
        chosen = pick_word(typed, {words.ALL: list(sections)}, {title: [title] for title in sections})
        return [said for title in chosen for said in [title, *sections[title]]]
    title, summary, *rest = sections
    more = tr(
        "For more, type {rules} and one of: {sections}.",
        rules=word(words.RULES),
        sections=series([*rest, word(words.ALL)]),
    )
    return [*sections[title], *sections[summary], more]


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
