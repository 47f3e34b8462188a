"""Which commands can be given at a table just now."""

from kitchen_tui.present import commands, handover, lobby, people
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.pausing import Pausing
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol import rights


def is_allowed(session: TableSession, pausing: Pausing, choice: Choice) -> bool:
    """The table judges requests itself."""
    if session.ended or not session.is_seated:
        return choice in (commands.AskToLeave(), commands.Leave())
    match choice:
        case commands.CarryOn():
            return pausing.can_carry_on
        case commands.Pause():
            return pausing.can_pause
        case commands.TakeSuggestion():
            return lobby.suggestion(session) is not None
        case commands.PlayAgain() | commands.BackToLobby():
            return session.is_dealer and session.phase == "over" and not session.lesson
        case commands.PlayRealGame():
            return session.phase == "over" and session.lesson
        case commands.OpenReview() | commands.OpenReplay():
            return session.phase != "playing" and session.party.record is not None
        case commands.AskToPutAside():
            return session.is_dealer and session.phase == "playing" and not session.lesson
        case commands.AskToDeal() | commands.DealWithStandIns():
            return session.is_dealer and session.phase != "playing"
        case commands.Sit():
            return rights.may_sit(session.table, session.phase)
        case commands.StepBack():
            return session.has_stepped_away
        case commands.AskSharer():
            return bool(people.add_person(session))
        case commands.OpenHands():
            return session.phase == "playing" and session.party.is_shared
        case commands.OpenBotLevels():
            return session.phase != "playing" and bool(people.add_bot(session))
        case commands.OpenAid():
            return session.is_dealer
        case commands.OpenLog():
            return session.phase != "lobby"
        case commands.Switch() | commands.PreferAddress():
            return session.party.machine is not None
        case commands.React() | commands.OpenReactions():
            return session.phase != "lobby" and session.table.invite.port is not None
        case commands.OpenHeirs() | commands.OfferTable():
            return bool(handover.heirs(session))
        case commands.WithdrawOffer():
            return handover.is_asking(session)
        case commands.AskToHost() | commands.AnswerOffer():
            return handover.is_asked(session)
        case commands.StartChat():
            return session.table.invite.port is not None
    return True
