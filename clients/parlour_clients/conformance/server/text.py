"""The text dialect, as far as the protocol fixes it. Its wording is each server's own."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import expect, text
from parlour_clients.conformance.referees.stacks import FIVE_PIECES
from parlour_clients.conformance.server.subject import Server
from parlour_clients.conformance.wire import Wire

section: Section[Server] = Section(14, "text")

_DO, _DONT, _WILL, _WONT = (b"\xff" + bytes([verb]) for verb in (253, 254, 251, 252))
_ECHO, _WINDOW_SIZE = b"\x01", b"\x1f"


def _screen(wire: Wire, ending: bytes = b"> ") -> str:
    return wire.read_through(ending, lambda: f"output that ends in {ending!r}").decode("latin-1")


def _piped(server: Server, *packets: bytes) -> str:
    """All the output for this input, a character for each byte."""
    wire = server.greeted().wire
    wire.send(*packets)
    wire.stop_sending()
    return wire.read_to_end().decode("latin-1")


@section.check
def any_other_first_line_picks_text(server: Server) -> None:
    """Any other first line, even an empty one, picks **text** and is run as a command."""
    expect(_piped(server, b"games\n"), text(r"(?is)\A[^{].*gambler"), "the output")
    expect(_piped(server, b'\n{"type":"ping"}\n'), text(r'(?s)\A(?!.*"ok").+'), "the output")


@section.check
def the_server_prompts_when_it_waits(server: Server) -> None:
    """Whenever the server is waiting for the person, its output ends with a prompt whose last two
    characters are `> `."""
    for line in (b"\n", b"games\n", b"xyzzy\n"):
        wire = server.greeted().wire
        wire.send(line)
        _screen(wire)


@section.check
def text_lines_end_in_cr_lf(server: Server) -> None:
    """In text it ends them with CR LF."""
    output = _piped(server, b"\nhelp\ngames\n")
    expect(output, text(r"\A([^\n]*\r\n)+[^\n]*\Z"), "the output")


@section.check
def output_is_narrow_ascii(server: Server) -> None:
    """Apart from what players typed, output is plain ASCII within 80 columns."""
    games = (b"hearts", b"cribbage", b"pairs", b"gambler", b"chessguess")
    for command in (b"", b"help", b"games", b"stats", b"set", *(b"rules " + g for g in games)):
        for line in _piped(server, command + b"\n").split("\r\n"):
            expect(line, text(r"\A[ -~]{0,80}\Z"), "a line")


@section.check
def telnet_options_are_declined(server: Server) -> None:
    """In text, the server declines every option that is asked for."""
    output = _piped(server, b"\n", _DO + _ECHO + _WILL[:1], _WILL[1:] + _WINDOW_SIZE + b"\n")
    for refusal in (_WONT + _ECHO, _DONT + _WINDOW_SIZE):
        expect(output, text(refusal.decode("latin-1")), "the output")


@section.check
def a_slip_gets_a_suggestion(server: Server) -> None:
    """An unknown word is answered with the nearest command, as a suggestion."""
    expect(_piped(server, b"tabels\n"), text("tables"), "the output")


@section.check
def talk_arrives_without_control_characters(server: Server) -> None:
    """Names, labels and talk reach other people with no control characters."""
    talker, wire = server.player(), server.greeted().wire
    table = talker.create("cribbage", "me", "open")
    wire.send(f"join {table}\n".encode())
    talker.prompt(table)
    talker.ask("say", table=table, text="boo\x1b[2J\x07\x08\x9b")
    talker.ok("say", table=table, text="over-and-out")
    screen = _screen(wire, b"over-and-out")
    expect(screen, text("\\A[^\x1b\x07\x08\x9b]*\\Z"), "the output")


@section.check
def a_game_ends_with_game_over(server: Server) -> None:
    """The last screen of a game has a line that starts with `Game over`."""
    table = server.player().create("chessguess", "open", setup={"layout": FIVE_PIECES})
    guesses = "".join(f"guess {piece} {square}\n" for square, piece in FIVE_PIECES.items())
    output = _piped(server, f"join {table}\n{guesses}".encode())
    # Nothing is echoed to a pipe, so a screen's first line comes straight after the prompt.
    expect(output, text(r"(\n|> )Game over"), "the output")
