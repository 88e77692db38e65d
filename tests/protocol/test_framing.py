from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_protocol.client_input import ClientInput
from parlour_protocol.framing import LineReader, Overlong
from parlour_protocol.telnet import INTERRUPT

DO_ECHO, WONT_ECHO = b"\xff\xfd\x01", b"\xff\xfc\x01"
WILL_NAWS, DONT_NAWS = b"\xff\xfb\x1f", b"\xff\xfe\x1f"
WINDOW_SIZE = b"\xff\xfa\x1f\x00{\x00\n\xff\xff\xff\xf0"
BOM = b"\xef\xbb\xbf"


def every_split(data):
    for cuts in product([False, True], repeat=len(data) - 1):
        edges = [0, *(place + 1 for place, cut in enumerate(cuts) if cut), len(data)]
        yield [data[start:end] for start, end in pairwise(edges)]


def taken_in(pieces, longest=100):
    intake = ClientInput(longest)
    lines = [line for piece in pieces for line in intake.feed(piece)] + intake.finish()
    return intake.dialect, lines, intake.take_refusals()


@pytest.mark.parametrize(
    ("data", "dialect", "lines", "refusals"),
    [
        (b"a\nb\r\nc\r\0d\re", "text", [b"a", b"b", b"c", b"d", b"e"], b""),
        (b"\r\r\n\n\r\0\0\n", "text", [b"", b"", b"", b"", b"\0"], b""),
        (b"abcdef\rabcde\n", "text", [Overlong(b"abcde"), b"abcde"], b""),
        (b"a" + DO_ECHO + b"b\r" + WILL_NAWS + b"\n", "text", [b"ab"], WONT_ECHO + DONT_NAWS),
        (WINDOW_SIZE + b"a", "text", [b"a"], b""),
        (WONT_ECHO + b"\xff\xf1\xff\xff\n", "text", [b"\xff"], b""),
        (b"a\xff\xf4b\n", "text", [b"a" + INTERRUPT, b"b"], b""),
        (b"\4\3a\4\r\0\4", "text", [INTERRUPT, INTERRUPT, b"a\4", INTERRUPT], b""),
        (b"a\xffb\xff\n", "text", [b"a\xffb\xff"], b""),
        (DO_ECHO + BOM + b" {\n", "json", [BOM + b" {"], b""),
        (b"{\xff\n\xff\xfd\x01\n", "json", [b"{\xff", b"\xff\xfd\x01"], b""),
        (b"\n{}\n", "text", [b"", b"{}"], b""),
        (b"      {}\n", "text", [Overlong(b"     ")], b""),
        (b"\xef\xbb{\n", "text", [b"\xef\xbb{"], b""),
    ],
)
def test_every_way_of_splitting_the_bytes_gives_the_same_lines(data, dialect, lines, refusals):
    for pieces in every_split(data):
        assert taken_in(pieces, longest=5) == (dialect, lines, refusals), pieces


AWKWARD = [b"\r", b"\n", b"\0", b"{", b" ", b"a" * 7, b"\xff", b"\xfa", b"\xf0", DO_ECHO, BOM]


@given(st.lists(st.sampled_from(AWKWARD) | st.binary(max_size=3)), st.sets(st.integers(0, 60)))
def test_any_bytes_give_the_same_lines_whole_as_split(parts, cuts):
    data = b"".join(parts)
    pieces = [data[start:end] for start, end in pairwise([0, *sorted(cuts), None])]
    assert taken_in(pieces, longest=12) == taken_in([data], longest=12)


def test_a_long_line_is_reported_once_and_before_it_ends():
    reader = LineReader()
    assert reader.feed(b"x" * 65_536) == []
    assert reader.feed(b"x") == [Overlong(b"x" * 65_536)]
    assert reader.feed(b"x" * 200_000) == []
    assert reader.feed(b"x\nnext\n") == [b"next"]


@pytest.mark.parametrize("first", [b"POST / HTTP/1.1", b"GET /" + b"x" * 200 + b" HTTP/1.1"])
def test_nothing_in_an_http_request_is_run(first):
    assert taken_in([first + b"\r\n\r\n", b"play hearts\r\n"]) == ("http", [], b"")


def test_only_the_first_line_can_be_an_http_request():
    assert taken_in([b"\nGET / HTTP/1.1\n"])[:2] == ("text", [b"", b"GET / HTTP/1.1"])
