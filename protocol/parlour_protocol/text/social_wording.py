"""The words for seeks, invitations and talk, which the text dialect and the full screen share."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from parlour_protocol.pushes import HouseOffer, Invited, Told
from parlour_protocol.replies import OptionInfo, SeekInfo
from parlour_protocol.requests import Seek
from parlour_protocol.text.arguments import format_terms
from parlour_protocol.wording import counted, listed, printable

_NAMES_IN_A_QUEUE = 3


@frozen
class Queue:
    """Those who wait for the same game on the same terms."""

    seek: Seek
    """The request that joins them."""
    names: str
    is_own: bool

    @property
    def terms(self) -> str:
        return seek_terms(self.seek)


def queues(seeks: Sequence[SeekInfo], own_name: str | None) -> list[Queue]:
    by_terms: dict[Seek, list[str]] = {}
    for each in seeks:
        name = each.player if each.rating is None else f"{each.player} ({each.rating})"
        names = by_terms.setdefault(Seek(each.game, each.rated, each.clock), [])
        names.append("" if each.player == own_name else name)
    return [Queue(seek, _some_of(names), "" in names) for seek, names in by_terms.items()]


def _some_of(names: Sequence[str]) -> str:
    shown, more = names[:_NAMES_IN_A_QUEUE], len(names[_NAMES_IN_A_QUEUE:])
    return listed([name or "you" for name in shown] + [f"{more} more"] * bool(more))


def seek_terms(seek: Seek) -> str:
    """As they are typed after `seek GAME`."""
    return f"{'rated' * seek.rated} {format_terms({}, {}, seek.clock)}".strip()


def told_sentence(told: Told, table_on_screen: str | None) -> str:
    speaker, text = printable(told.player), printable(told.text)
    if told.table is None:
        return f"{speaker} tells you: {text}"
    place = "" if told.table == table_on_screen else f", at table {told.table}"
    return f"{speaker}{' (watching)' * told.watchers} says{place}: {text}"


def invitation_sentence(invited: Invited, usual: Mapping[str, OptionInfo]) -> str:
    terms = [format_terms(invited.options, usual, invited.clock), "fixed deals" * invited.fixed]
    unusual = f", with {listed(filter(None, terms))}" if any(terms) else ""
    return printable(
        f"{invited.player} invites you to {'rated ' * invited.rated}{invited.game}{unusual}."
    )


def house_offer_sentence(offer: HouseOffer) -> str:
    return f"Your game of {offer.game} still needs {counted(offer.empty, 'more player')}."
