"""Optional checks of a hint's values, reviews and retries."""

from parlour_clients.conformance.checks import Section, Skipped
from parlour_clients.conformance.patterns import AnyOrder, Each, Message, Satisfying, expect, one_of
from parlour_clients.conformance.server.json_client import JsonClient
from parlour_clients.conformance.server.required_fields import NUMBER
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(21, "reviews", "docs/additions.md")

# The house may have to load its expert first, and it answers every player before a review.
_REVIEW_SECONDS = 60
_COST = Satisfying("a number, 0 or more", lambda cost: type(cost) in (int, float) and cost >= 0)


def _hint_with_values(server: ServerUnderTest) -> tuple[JsonClient, Message, Message]:
    """A player, a prompt of theirs, and the hint for it."""
    server.need_house()
    client = server.player()
    prompt = client.prompt(client.create("cribbage", "me", "tyro"))
    hint = client.hint(prompt)
    if hint.get("values") is None:
        raise Skipped("The server's hints have no `values`.")
    expect(hint, {"unit": str, "values": Each({"action": str, "value": NUMBER})})
    return client, prompt, hint


def _two_discards(client: JsonClient) -> tuple[str, list[Message]]:
    """A table of cribbage at which seats 0 and 1 have discarded, in that order, and its prompts."""
    table = client.create("cribbage", "me", "me")
    prompts = [client.prompt(table, seat=seat) for seat in (0, 1)]
    for prompt in prompts:
        client.act(prompt)
    return table, prompts


@section.check
def a_hint_values_every_action(server: ServerUnderTest) -> None:
    """[What each legal action is worth](experts.md#values), best first."""
    _, prompt, hint = _hint_with_values(server)
    expect([each["action"] for each in hint["values"]], AnyOrder(prompt["legal"]), "the actions")
    values = [each["value"] for each in hint["values"]]
    expect(values, sorted(values, reverse=True), "the values")


@section.check
def a_hint_can_be_about_one_action(server: ServerUnderTest) -> None:
    """The reply's `action` is still `expert`'s own, `about` is the one asked about, and `why`
    compares the two."""
    client, prompt, hint = _hint_with_values(server)
    worst = hint["values"][-1]["action"]
    expect(client.hint(prompt, action=worst.lower()), {"action": hint["action"], "about": worst})
    client.refused("illegal_action", "hint", table=prompt["table"], turn=prompt["turn"], action="x")


@section.check
def a_review_costs_each_decision(server: ServerUnderTest) -> None:
    """What each decision of a finished game cost, for whoever may have its `record`."""
    server.need_request("review")
    server.need_house()
    client = server.player()
    table, prompts = _two_discards(client)
    client.refused("not_allowed", "review", table=table)
    client.ok("resign", table=table, seat=0)
    client.connection.timeout += _REVIEW_SECONDS
    decisions = [
        {"index": seat, "seat": seat, "action": prompt["legal"][0], "cost": _COST, "why": str}
        | {"best": one_of(*prompt["legal"])}
        for seat, prompt in enumerate(prompts)
    ]
    expect(client.ok("review", table=table), {"review": {"unit": str, "decisions": decisions}})
    expect(client.ok("review", table=table, seat=1), {"review": {"decisions": decisions[1:]}})


@section.check
def a_retry_goes_back_to_a_decision(server: ServerUnderTest) -> None:
    """A new fixed table at that move of a finished game, for whoever may have its `record`."""
    server.need_request("retry")
    server.need_house()
    client = server.player()
    table, prompts = _two_discards(client)
    client.refused("not_allowed", "retry", table=table, index=1)
    client.ok("resign", table=table, seat=0)
    client.refused("bad_request", "retry", table=table, index=99)
    again = client.ok("retry", table=table, index=1)["table"]
    expect(client.push("seated", table=again), {"seat": 1, "fixed": True})
    expect(client.prompt(again), {key: prompts[1][key] for key in ("seat", "view", "legal")})
