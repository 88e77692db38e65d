"""The text dialect through a real socket, against the real house."""

import re
import socket

import pytest

from tests.games import GAMES

# The moves that are left when the game is over are merely refused.
ENOUGH_MOVES = 200
SHORT = {"hearts": "hands=1", "cribbage": "target=31", "gambler": "goal=300"}


def piped(server, lines):
    """As `nc -N` does. Returns all the output after the greeting."""
    with server.connect() as sock, sock.makefile("rb") as output:
        sock.sendall("".join(f"{line}\n" for line in lines).encode())
        sock.shutdown(socket.SHUT_WR)
        return output.read().decode("ascii").partition("\n")[2]


class Terminal:
    def __init__(self, server):
        self.socket = server.connect()

    def until(self, pattern):
        text = ""
        while not re.search(pattern, text):
            data = self.socket.recv(4096)
            assert data, text
            text += data.decode()
        return text

    def type(self, line, until=r"> \Z"):
        self.socket.sendall(f"{line}\r\n".encode())
        return self.until(until)


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_can_be_piped_in(server, game):
    text = piped(server, [f"{game} {SHORT.get(game, '')} seed=pipe", *["auto"] * ENOUGH_MOVES])
    assert re.fullmatch(r"([ -~]{0,80}\r\n)*parlour> ", text)
    assert text.count("\r\nGame over") == 1


def test_after_the_last_line_the_house_still_answers(server):
    text = piped(server, ["hearts seed=a", "jh kh qs"])
    assert re.search(r"You receive .*Your hand: .*> \Z", text, re.DOTALL)


def test_paced_moves_arrive_by_themselves_and_a_code_brings_the_game_back(server):
    first, second = Terminal(server), Terminal(server)
    with first.socket, second.socket:
        first.type("set speed 20")
        code = re.search(r"resume (\S+)", first.type("hearts seed=a"))[1]
        hand = re.search(r"Your hand.*", first.type("jh kh qs", until=r"(?s)Your hand.*> \Z"))[0]
        assert hand in second.type(f"resume {code}")
        assert "logged in somewhere else" in first.until(r"ends\.\r\n")


def test_two_friends_meet_and_talk(server):
    ann, bob = Terminal(server), Terminal(server)
    with ann.socket, bob.socket:
        table = re.search(r"join (\w+)", ann.type("host cribbage private"))[1]
        assert "Discard two" in bob.type(f"join {table}")
        assert "Your hand" in ann.until(r"Discard two.*> \Z")
        bob.type("say good luck")
        assert "says: good luck\r\nDiscard two" in ann.until(r"> \Z")
