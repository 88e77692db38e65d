"""Faults that a proxy plants in a correct server's traffic, and the check that catches each."""

from tests.clients.conformance.proxy import tap

FAULTS = {}


def fault(check, hook="down", **where):
    """Registers a fault that the check with this title must catch.

    The function overrides the Tap method `hook`, for each message that has the fields in `where`.
    """

    def plant(change):
        def filtered(self, message, *request):
            facts = {"asked": request[0].get("type") if request else None, **message}
            if all(facts.get(field) == value for field, value in where.items()):
                self.request = request[0] if request else None
                return change(self, message)
            return None

        FAULTS[change.__name__] = check, tap(**{hook: filtered if where else change})

    return plant


def succeed(message, **fields):
    return [{"type": "ok", "id": message.get("id"), **fields}]


@fault("the server says hello once", type="hello")
def a_second_greeting(tap, hello):
    return [hello, hello]


@fault("spaces or a byte order mark may come first", "bytes_up")
def a_byte_order_mark_picks_text(tap, data):
    return data.replace(b"\xef\xbb\xbf", b"?")


@fault("a line end may be split", "bytes_up")
def a_split_cr_nul_is_read_as_text(tap, data):
    return b"?" + data[1:] if data.startswith(b"\0") else data


@fault("a line may come a byte at a time", "bytes_up")
def each_packet_is_decoded_alone(tap, data):
    return data.decode(errors="replace").encode()


@fault("json lines end in lf and empty ones get no reply", "bytes_down")
def json_lines_end_in_cr_lf(tap, data):
    return data.replace(b"\n", b"\r\n")


@fault("piped input is answered to its last byte", id=50)
def a_last_line_with_no_end_is_lost(tap, reply):
    return []


@fault("a reply repeats the id", id="7")
def ids_become_numbers(tap, reply):
    reply["id"] = 7


@fault("an error repeats the id", type="error")
def errors_have_no_id(tap, error):
    del error["id"]


@fault("a reply repeats the id", asked="ping")
def replies_come_twice(tap, reply):
    return [reply, reply]


@fault("slow replies are not overtaken")
def a_ping_overtakes_a_create(tap, message, request):
    if request.get("type") == "create":
        tap.held = message
        return []
    return [message, tap.held] if request.get("type") == "ping" else None


@fault("a reply comes before its pushes")
def a_push_precedes_its_reply(tap, message, request):
    if request.get("type") == "create":
        tap.held = message
        return []
    return [message, tap.held] if message["type"] == "seated" else None


@fault("nothing is coerced", "up", type="view", seat="1")
def strings_are_taken_for_numbers(tap, request):
    request["seat"] = 1


@fault("bad json", code="bad_json")
def the_wrong_error_code(tap, error):
    error["code"] = "bad_request"


@fault("bad request", code="bad_request")
def an_error_names_no_field(tap, error):
    error["message"] = "Bad request."


@fault("bad option for a setup", "up", type="create")
def a_setup_is_not_checked(tap, request):
    del request["setup"]


@fault("names that look alike are one", code="name_taken")
def names_are_compared_exactly(tap, error):
    return succeed(error, name=tap.request["name"], token="x" * 20)


@fault("a password brings its player back", "up", type="login")
def passwords_ignore_letter_case(tap, request):
    request["password"] = request["password"].lower()


@fault("tokens are long enough", asked="login")
def tokens_are_short(tap, reply):
    reply["token"] = reply["token"][:8]


@fault("seats and prompts come back", type="prompt")
def a_resumed_prompt_has_a_new_turn(tap, prompt):
    if any("token" in request for request in tap.requests.values()):
        prompt["turn"] += 100


@fault("the newest connection wins", type="bye")
def the_older_connection_gets_no_bye(tap, bye):
    return []


@fault("an offer limits tables", "up", type="offer")
def most_is_ignored(tap, offer):
    del offer["most"]


@fault("a private table is not listed", asked="tables")
def private_tables_are_listed(tap, reply):
    table = next(iter(tap.shared["tables"]))
    reply["tables"].append({"table": table, "game": "cribbage", "players": [], "state": "waiting"})


@fault("tables come newest first in pages", asked="tables")
def tables_come_oldest_first(tap, reply):
    reply["tables"].reverse()


@fault("an event comes once to a connection", kind="say")
def an_event_comes_for_each_seat(tap, event):
    return [event] * 4


@fault("open prompts outlive other moves", asked="act")
def one_pass_makes_the_others_stale(tap, reply):
    if tap.shared["first act"].setdefault("id", reply["id"]) != reply["id"]:
        reply.update(type="error", code="stale_turn", message="Too late.")


@fault("a retry is not played twice", "up", type="act")
def a_retry_is_played_again(tap, act):
    tap.acts = getattr(tap, "acts", 0) + 1
    act["turn"] = tap.acts


@fault("taking every card wins", code="illegal_action")
def an_illegal_action_gets_no_reply(tap, error):
    return []


@fault("a timeout plays the first legal action", type="prompt")
def a_timeout_plays_another_action(tap, prompt):
    if prompt["view"]["queries"]:
        prompt["view"]["queries"] = {"h8": 0}


@fault("each decision has the whole clock", type="prompt")
def time_is_in_milliseconds(tap, prompt):
    prompt["time"] *= 1000


@fault("the best of the rest win", type="result")
def a_resigner_wins(tap, result):
    result["winners"] = result["resigned"]


@fault("a result is the last word", type="result")
def an_event_follows_the_result(tap, result):
    return [result, {"type": "event", "table": result["table"], "kind": "away", "seat": 0}]


@fault("the seed fits the commitment", type="result")
def the_seed_is_not_the_one_committed_to(tap, result):
    result["seed"] = result["seed"][::-1]


@fault("a salt changes the cards", "up", type="join")
def salts_are_ignored(tap, join):
    del join["salt"]


@fault("a fixed deal stays with its creator", type="result")
def everybody_gets_a_fixed_seed(tap, result):
    result["seed"] = tap.shared["tables"][result["table"]]["seed"]


@fault("hearts hides hands and passes", kind="passed")
def an_unknown_field_leaks_a_hand(tap, event):
    event["debug"] = tap.shared["tables"][event["table"]]["setup"]["decks"][0][2::4]


def secret_move_is_told(verb, kind):
    """A tap that adds the cards of a seat's secret move to the public event about it."""

    def up(self, request):
        if request.get("type") == "act" and request["action"].startswith(verb):
            seat = self.shared["seats"][request["table"], request["turn"]]
            self.shared["moves"][request["table"], seat] = request["action"]

    def down(self, message, request):
        if message["type"] == "prompt":
            self.shared["seats"][message["table"], message["turn"]] = message["seat"]
        if message.get("kind") == kind:
            message["cards"] = self.shared["moves"][message["table"], message["seat"]].split()[1:]

    return tap(up=up, down=down)


FAULTS["a_pass_is_told"] = "hearts hides hands and passes", secret_move_is_told("pass", "passed")
FAULTS["a_discard_is_told"] = (
    "cribbage hides the hand the crib and the starter",
    secret_move_is_told("discard", "discarded"),
)


@fault("cribbage hides the hand the crib and the starter", code="illegal_action")
def an_error_says_who_holds_a_card(tap, error):
    deck = tap.shared["tables"][tap.request["table"]]["setup"]["decks"][0]
    if tap.request["action"][-2:] in deck[0:12:2]:
        error["message"] = "Your opponent has that card."


@fault("pairs hides the stock", asked="view")
def a_view_shows_the_next_card(tap, reply):
    deck = tap.shared["tables"][tap.request["table"]]["setup"]["decks"][0]
    reply["view"]["next"] = deck[-reply["view"]["stock"]]


@fault("a private event goes to its seat alone", kind="dealt", seat=0)
def a_private_event_is_misdelivered(tap, event):
    return [event, {**event, "seat": 1}]


@fault("a long line is refused once", code="line_too_long")
def a_long_line_is_refused_twice(tap, error):
    return [error, error]


@fault("fast talk is refused", code="limit")
def fast_talk_gets_the_wrong_code(tap, error):
    error["code"] = "not_allowed"


@fault("text lines end in cr lf", "bytes_down")
def text_lines_end_in_lf(tap, data):
    return data.replace(b"\r\n", b"\n")


@fault("talk arrives without control characters", "bytes_down")
def escapes_reach_a_terminal(tap, data):
    return data if data.startswith(b"{") else data.replace(b"boo", b"\x1b[2Jboo")


@fault("hearts are not led until broken", type="prompt")
def any_card_may_be_led(tap, prompt):
    if prompt["view"]["tricks"] and not prompt["view"]["trick"]:
        prompt["legal"] = [f"play {card}" for card in prompt["view"]["hand"]]


@fault("four deals pass every way", type="prompt")
def hands_are_not_sorted(tap, prompt):
    prompt["view"]["hand"].sort()


@fault("a moon scores 26 either way", type="result")
def a_moon_is_just_26(tap, result):
    result["scores"] = [26, 0, 0, 0]


@fault("a crib needs five for a flush", kind="show", crib=True)
def a_crib_flushes_with_four(tap, show):
    if len({card[1] for card in show["cards"]}) == 1 and not show["points"]:
        show.update(points=4, items=[{"name": "flush", "cards": show["cards"], "points": 4}])


@fault("a loser below the line is skunked", type="result")
def a_loser_on_the_line_is_skunked(tap, result):
    result["detail"]["skunk"] |= 61 in result["scores"]


@fault("cards touch eight ways and edges do not wrap", type="prompt")
def edges_wrap(tap, prompt):
    prompt["legal"].insert(3, "pair E F")


@fault("every game on the wheel pays by the rules", kind="wheel")
def the_wheel_names_one_game_and_pays_another(tap, wheel):
    wheel["game"] = {"bonus": "tax time"}.get(wheel["game"], wheel["game"])


@fault("every game on the wheel pays by the rules", kind="dice")
def the_dice_shown_are_not_the_dice_rolled(tap, roll):
    roll["dice"] = [7 - die for die in roll["dice"]]


@fault("tickets go as far as cash and room", kind="cash")
def a_cash_event_is_missing(tap, event):
    return []


@fault("a query counts attackers that are not blocked", type="prompt")
def the_queen_sees_through_a_piece(tap, prompt):
    if "a1" in prompt["view"]["queries"]:
        prompt["view"]["queries"]["a1"] += 1


@fault("those who seek the same are seated", "up", type="seek")
def a_seeks_clock_is_ignored(tap, seek):
    seek["clock"] = 77_777


@fault("a seek is listed until it is ended", "up", type="unseek")
def a_seek_cannot_be_ended(tap, unseek):
    unseek["type"] = "ping"


@fault("a tell reaches a player or a finished table", type="told")
def a_tell_does_not_say_who_sent_it(tap, told):
    told["player"] = "somebody"


@fault("a table that cannot be rated is refused", "up", seed="known")
def a_rated_table_can_have_a_seed(tap, create):
    del create["seed"]


@fault("a leaderboard is best first", asked="leaderboard", type="ok")
def a_leaderboard_is_worst_first(tap, page):
    line = {"name": "a", "low": 0, "high": 9, "games": 1}
    page["players"] = [line | {"rating": 1}, line | {"rating": 2}]


@fault("the ladder refuses a long clock", "up", clock=10**7)
def the_ladder_ignores_an_offers_clock(tap, offer):
    offer["games"] = []


@fault("a review costs each decision", asked="review", type="ok")
def a_cost_is_negative(tap, reply):
    reply["review"]["decisions"][0]["cost"] = -1


@fault("a retry goes back to a decision", "up", type="retry", index=1)
def a_retry_is_a_move_early(tap, retry):
    retry["index"] = 0
