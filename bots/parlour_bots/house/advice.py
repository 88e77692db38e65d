"""Fits a hint into one line to the server, however many actions have values."""

from attrs import evolve

from parlour_protocol.codec import dumps
from parlour_protocol.pushes import Consult
from parlour_protocol.replies import MOST_VALUES, Advice
from parlour_protocol.requests import Advise

# For the request's `type` and `id`, and the end of the line.
_SPARE_BYTES = 50


def advise_request(consult: Consult, advice: Advice) -> Advise:
    """Leaves out the worst actions if it must, but the one that was asked about last of all."""
    request = Advise(consult.ticket, advice.action, advice.why, advice.unit)
    room, kept = consult.line_bytes - len(dumps(request)) - _SPARE_BYTES, set[str]()
    asked = [each for each in advice.values[1:] if each.action == consult.action]
    for each in dict.fromkeys([*advice.values[:1], *asked, *advice.values]):
        room -= len(dumps(each)) + 1
        if room < 0 or len(kept) == MOST_VALUES:
            break
        kept.add(each.action)
    return evolve(request, values=[each for each in advice.values if each.action in kept])
