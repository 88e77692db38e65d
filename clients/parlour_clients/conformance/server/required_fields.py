"""The fields that the protocol requires. Every message from the server is checked for them."""

from parlour_clients.conformance.patterns import Each, Satisfying, matching, one_of

NUMBER = Satisfying("a number", lambda value: type(value) in (int, float))
SHA_256 = matching(r"\A[0-9a-fA-F]{64}\Z")

_COMMIT = one_of(SHA_256, None)
_PLAYERS = Each(one_of(str, None))
_VIEW = {"options": dict, "phase": str}
_AT_TABLE = {"table": str, "game": str}
_STATE = one_of("waiting", "playing", "finished")
_GAME = {
    "name": str,
    "title": str,
    "seats": [int, int],
    "options": Each({"default": one_of(NUMBER, bool, str), "help": str}, dict),
    "rules": str,
}

FIELDS_BY_MESSAGE_TYPE: dict[str, object] = {
    "error": {"code": str, "message": matching(r"\S")},
    "seated": {**_AT_TABLE, "seat": int, "players": _PLAYERS, "commit": _COMMIT, "fixed": bool},
    "prompt": {
        **_AT_TABLE, "seat": int, "turn": int, "view": _VIEW, "legal": Each(str),
        "time": one_of(NUMBER, None),
    },
    "event": {"table": str, "kind": str},
    "result": {
        **_AT_TABLE, "reason": one_of("finished", "resigned", "abandoned"), "players": _PLAYERS,
        "scores": Each(NUMBER), "winners": Each(int), "resigned": Each(int), "detail": dict,
        "seed": one_of(str, None), "salts": one_of(Each(str), None),
    },
    "bye": {"reason": str},
}  # fmt: skip

OK_FIELDS_BY_REQUEST: dict[str, dict[str, object]] = {
    "login": {"name": str, "token": str},
    "info": {"server": str, "version": one_of(str, int), "limits": dict, "house": Each(str)},
    "games": {"games": Each(_GAME)},
    "create": {"table": str, "commit": _COMMIT},
    "join": {"seat": int},
    "invite": {"seat": int},
    "watch": {"view": one_of(_VIEW, None), "players": _PLAYERS, "commit": _COMMIT},
    "view": {"view": one_of(_VIEW, None), "players": _PLAYERS},
    "hint": {"action": str, "why": matching(r"\S")},
    "tables": {
        "tables": Each({**_AT_TABLE, "players": _PLAYERS, "state": _STATE, "commit": _COMMIT}),
        "more": bool,
    },
    "who": {"players": Each({"name": str, "offers": Each(str)}), "more": bool},
    "settings": {"settings": dict},
    "stats": {"stats": Each({"played": int, "won": int}, dict)},
    "record": {"record": Satisfying("a record", lambda record: record)},
}
