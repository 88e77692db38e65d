"""Makes Parlour look like a third-party server, by changing all that the protocol leaves open."""

from tests.clients.conformance.proxy import Tap

NAMED_KINDS = {
    "start", "say", "timeout", "resigned", "away", "back", "show", "wheel", "dice", "cash",
}  # fmt: skip
ADDITIONS = {
    "creator", "waiting", "house", "successor", "back_pegs", "spins", "board", "deals", "stuck",
    "summary", "choices", "least", "most",
}  # fmt: skip


def renumbered(turn):
    """Changes a turn number. It is its own inverse, so it works in both directions."""
    return turn ^ 0x5A5A5


def stripped(value, nulls):
    """Without this server's additions."""
    if not isinstance(value, dict):
        return value
    kept = (key for key in value if key not in ADDITIONS and (nulls or value[key] is not None))
    return {key: stripped(value[key], nulls) for key in kept}


class OtherServer(Tap):
    sends_nulls = False

    def up(self, request):
        if request.get("type") in ("again", "advise"):
            request["type"] = "unheard of"
        if type(request.get("turn")) is int:
            request["turn"] = renumbered(request["turn"])

    def down(self, message, request):
        if request.get("type") == "info":
            message["limits"] = dict(enumerate(message["limits"].values()))
            return [message]
        message = stripped(message, self.sends_nulls) | {"x_mood": ["fine"]}
        if message["type"] == "prompt":
            message["turn"] = renumbered(message["turn"])
            self._reorder(message["legal"])
            return [{"type": "x_weather"}, message]
        if message["type"] == "event":
            return self._event(message)
        if request.get("type") in ("view", "watch"):
            for addition in ("game", "options", "clock", "series"):
                message.pop(addition, None)
        for game, figures in message.get("stats", {}).items():
            message["stats"][game] = {"played": figures["played"], "won": figures["won"]}
        if "games" in message:
            message["games"] = [stripped(game, self.sends_nulls) for game in message["games"]]
        if "settings" in message:
            message["settings"]["opponents"] = "its own affair"
        if "record" in message:
            message["record"] = {"x_notation": "another"}
        return [message]

    def _reorder(self, legal):
        fixed = [action for action in legal if not action.startswith(("guess", "bet", "stake"))]
        legal[len(fixed) :] = reversed(legal[len(fixed) :])

    def _event(self, event):
        del event["rules"]
        if event["kind"] == "show":
            event["items"].reverse()
        if event["kind"] in NAMED_KINDS:
            return [event]
        return [{"type": "event", "table": event["table"], "kind": "x_shrug"}]
