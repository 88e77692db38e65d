"""Coverage-guided fuzzing of the framing and both dialects, against a real lobby. Not run in CI.

    .venv/bin/pip install atheris
    .venv/bin/python -m tests.fuzz -max_total_time=300

An input is what one client sends. What it finds belongs in an ordinary test.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["parlour_protocol", "parlour_engine"]):
    from parlour_engine.server.dialects import JsonDialect, TextDialect
    from parlour_protocol.client_input import ClientInput
    from parlour_protocol.errors import Refusal
    from parlour_protocol.replies import Error, Reply
    from tests.games import REGISTRY
    from tests.lobbies import Parlour, as_json

OUR_COLOURS = re.compile(r"\x1b\[(0|1|2|7|3[1-4])m")
SEEDS = [
    b"\nhelp set\ngames\nrules hearts\nwho\ntables\nstats reset\nquit\n",
    b"play hearts jack=true target=5 seed=a expert:Eve me:Bo clock=9\npass 2c 5d qs\nqs\nlook\n",
    b"cribbage seed=b\n5 k\ndiscard 10h as\ng\ngo\nsay hello\nsave\nleave\nresign\nagain\n",
    b"pairs seed=c\na b\nab\npair k l\nresign\nstats\n",
    b"gambler me:Al start=50\nbuy 3\nspin\nbet ac\nstake 50\nrules lottery\nresign 1\n",
    b"chessguess variant=full seed=d\ne4\nq e4\nguess n a1\nset board plain\nlook\n",
    b"host hearts private\nfill beginner\njoin k3f9\nwatch k3f9\n",
    b"name zo\xc3\xab\nlogin a b\nresume x\nsay \x1b[2J\n",
    b"set speed 0\nset hearts target=50 expert:Al\nset colour on\nset step on\nset\n",
    b"\xff\xfd\x01\xff\xfa\x1f\x00P\xff\xf0help\r\0look\r\n",
    b'{"type":"create","id":1,"game":"hearts","seats":["me",{"player":"tyro","label":"A"},"open",'
    b'"me"],"options":{"jack":true},"setup":{"decks":[["QS"]],"scores":[1,2,3,4]},"clock":1.5}\n',
    b'{"type":"create","game":"chessguess","setup":{"layout":{"e4":"Q","a1":"K"}}}\n',
    b'{"type":"login","name":"a","password":"b"}\n{"type":"settings","set":{"speed":1}}\n'
    b'{"type":"offer","games":["pairs"],"to":["a"]}\n{"type":"tables","state":"finished"}',
]


def lines_of(pieces):
    intake = ClientInput(longest=300)
    lines = [line for piece in pieces for line in intake.feed(piece)] + intake.finish()
    return intake.dialect, lines


def converse(parlour, dialect, lines):
    translator = dialect._translator if isinstance(dialect, TextDialect) else None
    guest = parlour.connect(listener=translator and translator.receive)
    dialect.take(lines)
    while not guest.session.ended and (asked := dialect.next_request(parlour.now)):
        if not isinstance(asked[1], Refusal):
            guest.request(asked[1])
        for house in parlour.house.values():
            house.pushes.clear()
            house.messages.clear()
            for _ in range(min(8, len(house.prompts))):
                house.move()
    for message in guest.messages:
        as_json(message)
        if isinstance(message, Reply) and isinstance(message.body, Error):
            assert message.body.code != "internal"
    if translator:
        translator.hurry()
        text = translator.output(parlour.now)
        assert "\x1b" not in OUR_COLOURS.sub("", text)
    guest.hang_up()


def main(folder):
    parlour = Parlour(folder / "data")
    parlour.open_house()

    def try_input(data):
        dialect, lines = lines_of([data])
        assert lines_of(data[at : at + 3] for at in range(0, len(data), 3)) == (dialect, lines)
        converse(parlour, TextDialect(REGISTRY) if dialect == "text" else JsonDialect(), lines)
        for house in parlour.house.values():
            house.prompts.clear()

    corpus = folder / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(SEEDS):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([*sys.argv, "-max_len=400", str(corpus)], try_input)
    atheris.Fuzz()


if __name__ == "__main__":
    scratch = Path(tempfile.gettempdir(), "parlour-fuzz")
    shutil.rmtree(scratch, ignore_errors=True)
    main(scratch)
