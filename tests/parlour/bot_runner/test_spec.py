"""What a BOT on the command line means."""

import os
import sys

import pytest

from parlour.bot_runner.spec import read_bot, split_command
from parlour.failure import Failure
from parlour_clients.bot.faults import BotFault
from tests.bot_commands import FIRST, PROMPT, answer, write_bot


def test_a_house_name_is_taken_in_any_letter_case():
    assert read_bot(" Tyro").stem == "tyro"
    assert answer(" Tyro") in PROMPT.legal


@pytest.mark.parametrize(
    ("text", "name", "last_word"),
    [
        ("Ann Lee=tyro", "Ann Lee", "tyro"),
        ("old = exec:env DEPTH=3 ./bot", "old", "./bot"),
        ("exec:env DEPTH=3", "exec:env DEPTH=3", "DEPTH=3"),
        ("depth=3.py", "depth=3.py", "depth=3.py"),
        ("bot.py --depth=3", "bot.py --depth=3", "--depth=3"),
        ("deep=bot.py --depth=3", "deep", "--depth=3"),
    ],
)
def test_an_equals_sign_gives_a_name_unless_it_is_the_bots_own(
    tmp_path, monkeypatch, text, name, last_word
):
    monkeypatch.chdir(tmp_path)
    for file in "bot.py", "depth=3.py":
        write_bot(".", FIRST, file)
    spec = read_bot(text)
    assert (spec.name, spec.command[-1].removeprefix(f"{tmp_path}/")) == (name, last_word)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("missing.py", "There is no file missing.py. A bot is beginner, tyro, expert, a Python"),
        ("ann=missing.py", "There is no file missing.py."),
        (".", "The folder . needs a bot.py or a run. It has crlf and plain."),
        ("exec:", "A command must follow"),
        ("exec:no-such-program -x", "Cannot start 'no-such-program': no such file"),
        ("exec:node 'bot.js", "no closing quotation"),
        ("exec:plain", r"not on the PATH.*write \./plain"),
        ("exec:./plain", r"chmod \+x"),
        ("exec:./crlf", "Windows line end"),
        ("wide.py", "saved as UTF-16"),
    ],
)
def test_a_bot_that_cannot_start_is_explained(tmp_path, monkeypatch, text, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plain").write_text("#!/bin/sh\n")
    (tmp_path / "crlf").write_bytes(b"#!/bin/sh\r\n")
    (tmp_path / "crlf").chmod(0o755)
    if text == "wide.py":
        (tmp_path / text).write_text(FIRST, "utf-16")
    with pytest.raises((Failure, BotFault), match=cause):
        answer(text)


@pytest.mark.parametrize(
    "script",
    [
        b"#!/bin/sh\nread line\ncat move\n",
        b"\xef\xbb\xbf#!/usr/bin/env sh\r\nread line\r\ncat move\r\n",
        b"read line; cat move",
        f"#!{sys.executable} -S\r\ninput(); print(open('move').read())\r\n".encode(),
    ],
)
def test_a_run_script_plays_in_its_folder_however_it_was_saved_and_unpacked(tmp_path, script):
    write_bot(tmp_path, "go\n", "homework/my bot/move")
    write_bot(tmp_path, "", "__MACOSX/homework/._run")
    (tmp_path / "homework" / "my bot" / "run").write_bytes(script)
    assert answer(tmp_path) == "go"


def test_on_windows_a_path_keeps_its_backslashes(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(os, "sep", "\\")
        words = split_command(r'node C:\bots\my.js "C:\my bots\x"')
    assert words == ["node", r"C:\bots\my.js", r"C:\my bots\x"]
