"""What the page shows to someone who is not at the table: a question on the way in, or why they are out.

Each of these ends its connection. A button or a form on it holds an answer, which the script sends with its
next `hello`.
"""

import json
from collections.abc import Sequence

from kitchen_tui.table.protocol.requests import MAX_NAME
from kitchen_tui.text import language, offered, retell, tr
from kitchen_tui.ui.web.elements import Child, Element, element, typed_text
from net.guests.run import Ending
from net.web.site import Missing
from net.words import for_reader

MAX_CODE = 20
WAITED_OUT = ("closed", "dropped")  # the endings after which the page tries again by itself


def page(ending: Ending, missing: Sequence[Missing], name: str) -> Element:
    """`name` is what to offer where one is asked for."""
    content: Child
    match ending.code:
        case "name_needed":
            content = _form("name", tr("What shall we call you?"), tr("Sit down"), MAX_NAME, name)
        case "seat_kept":
            content = _missing_players(missing, "")
        case "wrong_rejoin_code":
            content = _missing_players(missing, tr("That code opens no seat here. Check it, and try again."))
        case "claim_refused":
            content = _missing_players(missing, tr("Nobody at the table said yes."))
        case "moved" | "moving" if ending.link:
            words = element("p", retell(ending.sentence), role="status")
            content = [words, _answer(tr("Go to the table"), "key.good", go=ending.link)]
        case "too_many_tries" if missing:
            content = _missing_players(
                missing, tr("There have been too many tries. Wait a minute, and try again.")
            )
        case _:
            content = _ending(ending)
    return _frame(content)


def asking_the_table(name: str) -> Element:
    words = tr("Ask someone at the table to open their menu, and to say that you are {name}.", name=name)
    return _frame([element("p", words, role="status"), _answer(tr("Cancel"), "key", claim=None)])


def _frame(content: Child) -> Element:
    logo = element("h1", element("span", "🍳 ", aria_hidden="true"), "Kitchen")
    languages = [_language_button(code, own_name) for code, own_name in offered().items()]
    switch = (
        element("div.languages", languages, role="group", aria_label=tr("Language"))
        if languages[1:]
        else None
    )
    return element("div.page.entrance", element("main", logo, content, switch, key="entrance"), key="root")


def _ending(ending: Ending) -> Child:
    again, sit_down = tr("Try again"), tr("Join again")
    match ending.code:
        case "closed":
            words = tr("The table is closed. If it opens again, this page takes you back.")
            return [
                element("p", words, role="status"),
                element("p.hint", key="advice", data_kept="rejoinAdvice"),
            ]
        case "dropped":
            words, button = out_of_reach(), ""
        case "left":
            words, button = tr("You left the table."), sit_down
        case "replaced":
            words, button = tr("Your seat is now open in a newer tab."), tr("Play here")
        case "unknown_token":
            words, button = tr("Your place at this table has gone: you were removed, or replaced."), sit_down
        case "wrong_table":
            words, button = tr("The host has opened a new table."), sit_down
        case "link_needed":
            words = tr(
                "This table is private. Scan the code that the host has on show, or type its whole address."
            )
            button = ""
        case "wrong_code":
            words = tr(
                "This table is private, and this link does not open it. "
                "Scan the code that the host has on show now, or type its whole address."
            )
            button = ""
        case "locked":
            words, button = tr("This table is locked. Ask its host to unlock it."), again
        case "full" | "table_full":
            words, button = tr("This table has as many guests as it can take. Try again later."), again
        case "too_many_tries":
            words, button = tr("There have been too many tries. Wait a minute, and try again."), again
        case "crashed" | "bad_message" | "too_fast" | "too_slow":
            words, button = tr("This page ran into a fault. Your seat is kept."), again
        case _:
            words, button = retell(for_reader(ending.sentence)), sit_down
    return [element("p", words, role="status"), _answer(button, "key.good", afresh=True) if button else None]


def out_of_reach() -> str:
    return tr("The table is out of reach. Reconnecting… Check that you are on the host's Wi-Fi.")


def _missing_players(missing: Sequence[Missing], problem: str) -> Child:
    players = [_answer(typed_text(person.name), "key.good", claim=person.id) for person in missing]
    return [
        element("p.refusal", problem, role="alert") if problem else None,
        element("h2", tr("Are you one of the missing players?")),
        element("div.choices", players, _answer(tr("No, I am new here"), "key.accent", is_new=True)),
        _form("code", tr("Or type the rejoin code that your old page shows."), tr("Rejoin"), MAX_CODE, ""),
    ]


def _form(answer: str, label: str, button: str, limit: int, value: str) -> Element:
    is_name = answer == "name"
    line = element(
        "input",
        key=f"{answer}/input",
        name=answer,
        value=value,
        data_limit=str(limit),
        required="",
        pattern=r".*\S.*",
        dir="auto",
        autocomplete="given-name" if is_name else "off",
        autocapitalize="words" if is_name else "off",
        enterkeyhint="go",
        data_focus="" if is_name else None,
    )
    selector = "button.key.good" if is_name else "button.key"
    return element(
        "form", element("label", label, line), element(selector, button), key=answer, data_answer=""
    )


def _answer(label: Child, selector: str, **answer: object) -> Element:
    return element(f"button.{selector}", label, data_answer=json.dumps(answer))


def _language_button(code: str, own_name: str) -> Element:
    current = "true" if code == language() else None
    return element("button.key.muted", own_name, data_language=code, lang=code, aria_current=current)
