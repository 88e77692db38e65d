"""Checks of what the protocol fixes in the text dialect. Each server chooses its own wording."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import expect, matching
from parlour_clients.conformance.raw_connection import RawConnection
from parlour_clients.conformance.referees.fixed_setups import FIVE_PIECES
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(14, "text")

_DO, _DONT, _WILL, _WONT = (b"\xff" + bytes([verb]) for verb in (253, 254, 251, 252))
_ECHO, _WINDOW_SIZE = b"\x01", b"\x1f"


def _read_screen(connection: RawConnection, ending: bytes = b"> ") -> str:
    return connection.read_through(ending, lambda: f"output that ends in {ending!r}").decode(
        "latin-1"
    )


def _output_for(server: ServerUnderTest, *packets: bytes) -> str:
    """Sends this input and returns all the output, with one character for each byte."""
    connection = server.greeted_client().connection
    connection.send(*packets)
    connection.stop_sending()
    return connection.read_to_end().decode("latin-1")


@section.check
def any_other_first_line_picks_text(server: ServerUnderTest) -> None:
    """Any other first line, even an empty one, picks **text** and is run as a command."""
    expect(_output_for(server, b"games\n"), matching(r"(?is)\A[^{].*gambler"), "the output")
    expect(
        _output_for(server, b'\n{"type":"ping"}\n'), matching(r'(?s)\A(?!.*"ok").+'), "the output"
    )


@section.check
def the_server_prompts_when_it_waits(server: ServerUnderTest) -> None:
    """Whenever the server is waiting for the person, its output ends with a prompt whose last two
    characters are `> `."""
    for line in (b"\n", b"games\n", b"xyzzy\n"):
        connection = server.greeted_client().connection
        connection.send(line)
        _read_screen(connection)


@section.check
def text_lines_end_in_cr_lf(server: ServerUnderTest) -> None:
    """In text it ends them with CR LF."""
    output = _output_for(server, b"\nhelp\ngames\n")
    expect(output, matching(r"\A([^\n]*\r\n)+[^\n]*\Z"), "the output")


@section.check
def output_is_narrow_ascii(server: ServerUnderTest) -> None:
    """Apart from what players typed, output is plain ASCII within 80 columns."""
    games = (b"hearts", b"cribbage", b"pairs", b"gambler", b"chessguess")
    for command in (b"", b"help", b"games", b"stats", b"set", *(b"rules " + g for g in games)):
        for line in _output_for(server, command + b"\n").split("\r\n"):
            expect(line, matching(r"\A[ -~]{0,80}\Z"), "a line")


@section.check
def telnet_options_are_declined(server: ServerUnderTest) -> None:
    """In text, the server declines every option that is asked for."""
    output = _output_for(server, b"\n", _DO + _ECHO + _WILL[:1], _WILL[1:] + _WINDOW_SIZE + b"\n")
    for refusal in (_WONT + _ECHO, _DONT + _WINDOW_SIZE):
        expect(output, matching(refusal.decode("latin-1")), "the output")


@section.check
def a_slip_gets_a_suggestion(server: ServerUnderTest) -> None:
    """An unknown word is answered with the nearest command, as a suggestion."""
    expect(_output_for(server, b"tabels\n"), matching("tables"), "the output")


@section.check
def talk_arrives_without_control_characters(server: ServerUnderTest) -> None:
    """Names, labels and talk reach other people with no control characters."""
    talker, connection = server.player(), server.greeted_client().connection
    table = talker.create("cribbage", "me", "open")
    connection.send(f"join {table}\n".encode())
    talker.prompt(table)
    talker.ask("say", table=table, text="boo\x1b[2J\x07\x08\x9b")
    talker.ok("say", table=table, text="over-and-out")
    screen = _read_screen(connection, b"over-and-out")
    expect(screen, matching("\\A[^\x1b\x07\x08\x9b]*\\Z"), "the output")


@section.check
def a_game_ends_with_game_over(server: ServerUnderTest) -> None:
    """The last screen of a game has a line that starts with `Game over`."""
    table = server.player().create("chessguess", "open", setup={"layout": FIVE_PIECES})
    guesses = "".join(f"guess {piece} {square}\n" for square, piece in FIVE_PIECES.items())
    output = _output_for(server, f"join {table}\n{guesses}".encode())
    # Nothing is echoed to a pipe, so a screen's first line comes straight after the prompt.
    expect(output, matching(r"(\n|> )Game over"), "the output")
