"""`parlour play --plain`, on pipes and on a real pseudo-terminal."""

import os
import pty
import re
import signal
import socket
import subprocess
import termios
from contextlib import contextmanager
from threading import Thread

import pytest

from parlour_clients import line_client
from parlour_clients.connection import Disconnected
from tests.servers import PARLOUR, PATIENCE, run_parlour
from tests.terminals import Terminal


def test_a_game_can_be_piped_through(server):
    done = run_parlour("play", "Pairs", "--plain", "--server", server.address, input="resign")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[2].startswith("Pairs at table")
    assert "\nGame over" in done.stdout


def test_with_nothing_listening_there_is_one_clear_line():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        done = run_parlour("play", "--plain", "--server", address, input="")
    advice = "Start a server with: parlour serve"
    assert done.returncode == 1
    assert done.stderr == f"parlour: Nothing is listening at {address}. {advice}\n"


@pytest.mark.parametrize(
    ("greeting", "cause"),
    [(b'{"type":"bye","reason":"full"}\n', "has no room"), (b"220 mail\r\n", "no Parlour server")],
)
def test_a_greeting_that_is_no_hello_is_explained(greeting, cause):
    def greet(listener):
        with listener.accept()[0] as client:
            client.sendall(greeting)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        greeter = Thread(target=greet, args=[listener])
        greeter.start()
        with pytest.raises(Disconnected, match=cause):
            line_client.run([listener.getsockname()], None)
        greeter.join()


@contextmanager
def on_a_terminal(server):
    """A function that presses keys, and then reads until a pattern is seen."""
    keyboard, terminal = pty.openpty()
    modes = termios.tcgetattr(terminal)

    def press(keys, until):
        os.write(keyboard, keys.encode())
        screen = ""
        while not re.search(until, screen):
            screen += os.read(keyboard, 4096).decode()
        return screen

    command = [*PARLOUR, "play", "--plain", "--server", server.address]
    client = subprocess.Popen(command, stdin=terminal, stdout=terminal)
    try:
        press("", "parlour> ")
        yield press
        press("\x15\x04", "Goodbye")
        assert client.wait(PATIENCE) == 0
        assert termios.tcgetattr(terminal) == modes
    finally:
        client.kill()
        os.close(keyboard)
        os.close(terminal)


def test_news_arrives_above_a_half_typed_line_and_ctrl_d_gives_the_terminal_back(server):
    with on_a_terminal(server) as press:
        table = re.search(r"join (\w+)", press("host hearts\r", "players> "))[1]
        press("say hel", "> say hel")
        friend = server.client()
        friend.ok("join", table=table, label="Bob")
        press("", r"\r\x1b\[KBob sits down\.\r\n.*Waiting for players> say hel")
        press("lo\r", r"You say: hello\r\n.*> ")
        press("\x1b[A again\r", r"You say: hello again\r\n.*> ")
        assert friend.until("say")["text"] == "hello"
        friend.close()


def test_the_keyboard_is_taken_again_after_a_stop_and_given_back_at_a_signal(server, tmp_path):
    with Terminal(tmp_path, "--plain", "--server", server.address) as terminal:
        terminal.sees("parlour> ")
        termios.tcsetattr(terminal.keyboard, termios.TCSANOW, terminal.modes)  # As a shell does.
        terminal.process.send_signal(signal.SIGCONT)
        terminal.until(lambda: termios.tcgetattr(terminal.keyboard) != terminal.modes)
        terminal.process.terminate()
        assert terminal.exit_status() == 128 + signal.SIGTERM
        assert termios.tcgetattr(terminal.keyboard) == terminal.modes


def test_keys_that_are_not_utf8_are_refused_and_never_guessed_at(server, tmp_path):
    with Terminal(tmp_path, "--plain", "--server", server.address) as terminal:
        terminal.sees("parlour> ")
        os.write(terminal.keyboard, "login olga пароль\r".encode("cp1251"))
        terminal.sees("That line is not UTF-8")
