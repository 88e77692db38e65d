"""A small client with selectable habits and flaws: python sample_client.py PORT [TRAIT...]"""

import itertools
import json
import socket
import sys
import time
from contextlib import suppress

port, *traits = sys.argv[1:]
ids = itertools.count()
token = None
answered = set()
partial = b""


def send(**request):
    if "ids" in traits:
        request["id"] = f"r{next(ids)}"
    end = b"\r" if "cr" in traits else b"\n"
    server.sendall(json.dumps(request).encode() + end)


def messages():
    global partial
    if "keeps_a_partial_line" not in traits:
        partial = b""
    while data := server.recv(1 << 16):
        *lines, partial = (partial + data).split(b"\n")
        if "has_a_line_limit" in traits and max(map(len, [partial, *lines])) >= 1 << 16:
            sys.exit("The line is too long.")
        if "splits_at_unicode_separators" in traits:
            lines = [piece for line in lines for piece in line.decode().splitlines()]
        yield from map(json.loads, lines)


def send_first_requests():
    if "logs_in" in traits:
        send(type="login", **({"token": token} if token else {"name": "Sam"}))
    if "offers" in traits:
        send(type="offer", games=["hearts", "cribbage", "pairs", "gambler", "chessguess"])
    elif "joins" in traits:
        send(type="tables", game="gambler")
    elif not answered or "logs_in" not in traits:
        game = next((trait for trait in traits if trait in ("pairs", "chessguess")), "hearts")
        seats = ["me"] * 4 if "all_seats" in traits else None
        send(type="create", game=game, seats="me" if "sends_a_bad_field" in traits else seats)


def answer(prompt):
    table, turn, action = prompt["table"], prompt["turn"], prompt["legal"][-1]
    key = turn if "confuses_tables" in traits else (table, turn)
    if "trips_on_cribbage" in traits and prompt["game"] == "cribbage":
        raise ConnectionError
    if key in answered and {"confuses_tables", "never_answers_twice"} & set(traits):
        return
    answered.add(key)
    if "counts_turns_itself" in traits:
        turn = len(answered)
    if "knows_every_field" in traits and len(prompt) != 8:
        sys.exit("What is that field?")
    send(type="act", table=table, turn=turn, action=action.lower())


def play():
    global token
    send_first_requests()
    for message in messages():
        token = message.get("token", token)
        if message["type"] == "prompt":
            answer(message)
        elif message.get("tables"):
            send(type="join", table=message["tables"][0]["table"])
        elif message["type"] == "result" and "offers" not in traits:
            sys.exit("trips_on_a_result" in traits)
        elif f"stops_at_{message['type']}" in traits:
            sys.exit(f"What is {message['type']}?")


if "probes_the_port" in traits:
    socket.create_connection(("127.0.0.1", int(port))).close()
while True:
    with socket.create_connection(("127.0.0.1", int(port))) as server, suppress(ConnectionError):
        play()
    if "hangs_when_dropped" in traits:
        time.sleep(600)
    if "reconnects" not in traits:
        break
