"""`kitchen stats`: the record of everyone who has finished a game on this machine."""

import json
from dataclasses import asdict

import click

from kitchen_tui.cli.language import in_own_language, language_option
from kitchen_tui.cli.screens import load_preferences
from kitchen_tui.cli.services import LocalServices
from kitchen_tui.present import progress
from kitchen_tui.present.items import labelled
from kitchen_tui.table.storage.preferences import login_name
from kitchen_tui.table.storage.progress import Progress
from kitchen_tui.text import tr

INDENT = "  "


@click.command("stats")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")
@language_option
def command(as_json: bool) -> None:
    """Show each person's record, memory and cookbook."""
    preferences = load_preferences()
    name = preferences.name or login_name()
    if as_json:
        click.echo(json.dumps([_as_json(person) for person in LocalServices().progress(name)]))
    else:
        with in_own_language(preferences.language):
            nothing = tr("No finished games yet. Run {command} to play one.", command="`kitchen`")
            click.echo("\n\n".join(map(_describe, LocalServices().progress(name))) or nothing)


def _describe(person: Progress) -> str:
    """It leaves out the decks that the person has cooked nothing from."""
    sections = progress.record(person)
    if person.memory():
        sections += progress.memory(person)
    sections += [chapter for chapter in progress.cookbook(person) if chapter.dishes[0].times]
    lines = [INDENT + line for line in progress.in_words(sections, INDENT)]
    return "\n".join([labelled(person.stats.name, progress.summary(person.stats)), *lines])


def _as_json(person: Progress) -> dict[str, object]:
    """docs/protocol.md describes every field, and all of them are public."""
    return asdict(person.stats) | {
        "against": {
            game: {kind: score._asdict() for kind, score in scores.items()}
            for game, scores in person.scores().items()
        },
        "cookbook": [
            {"game": it.deck.game, "deck": it.deck.deck, "cooked": it.cooked, "to_cook": it.to_cook}
            for it in person.cookbook()
        ],
        "memory": [{"id": it.id, "taken": it.taken, "chances": it.chances} for it in person.memory()],
        "next_opponent": {step.game: step.level for step in person.steps_up() if step.level},
    }
