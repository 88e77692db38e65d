"""An `expert` for lobbies with no house process: it answers `appraise` when the test says so."""

from parlour_protocol.codec import decode_prompt, plain
from parlour_protocol.requests import Appraised
from parlour_protocol.reviews import Appraisal


def by_place(game, prompt, action):
    """An action costs its place in `legal`, and is a mistake from 2 up. It takes no time."""
    cost, at_random = list(prompt.legal).index(action), (len(prompt.legal) - 1) / 2
    kind, best = action.split()[0], prompt.legal[0]
    return Appraisal(kind, "points", "score", 9, best, cost, at_random, cost > 1, "It comes first.")


def appraise_one(parlour, how=by_place):
    """Answers the oldest question, and says whether there was one."""
    expert = parlour.house["expert"]
    if not expert.to_appraise:
        return False
    asked = expert.to_appraise.pop(0)
    prompt = decode_prompt(plain(asked.prompt), parlour.registry)
    appraisal = how(parlour.registry[prompt.game], prompt, asked.action)
    return bool(expert.request(Appraised(prompt.table, asked.index, appraisal)))


def appraise_all(parlour, how=by_place):
    while appraise_one(parlour, how):
        pass


def reviewed(guest, table, how=by_place, **fields):
    """Asks for a review, has the house make it, and returns the reply's `review` as JSON."""
    if reply := guest.ask("review", table=table, **fields):
        return reply["review"]
    appraise_all(guest.parlour, how)
    return plain(guest.messages[-1].body.review)
