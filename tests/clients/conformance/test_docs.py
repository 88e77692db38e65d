import json
import re
from pathlib import Path
from typing import get_args

import attrs
import pytest

from parlour_clients.conformance import client, report
from parlour_clients.conformance import server as suite
from parlour_clients.conformance.checks import select_checks
from parlour_protocol.errors import Code
from parlour_protocol.events import TABLE_EVENTS
from parlour_protocol.pushes import PUSHES
from parlour_protocol.requests import REQUESTS, reply_class
from tests.clients.conformance.faults import FAULTS
from tests.clients.conformance.proxy import Proxy
from tests.servers import PATIENCE, run_parlour

ROOT = Path(__file__).parents[3]
HEADINGS = [
    check.heading for check in select_checks(suite.SECTIONS) + select_checks(client.SECTIONS)
]
PROTOCOL_PAGES = ["docs/protocol.md", "docs/additions.md"]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", sorted({heading.page for heading in HEADINGS}))
def test_every_check_quotes_its_page(name):
    prose = " ".join(page(name).split())
    sentences = {heading.sentence for heading in HEADINGS if heading.page == name}
    assert [text for text in sentences if len(text) < 20 or text not in prose] == []


def test_the_manual_lists_each_section_with_its_number_of_checks():
    rows = re.findall(r"^\| (\d+) \| `(\w+)` \| (\d+) \|", page("docs/conformance.md"), re.M)
    assert rows == [(str(s.number), s.name, str(len(s.checks))) for s in suite.SECTIONS]


def test_the_protocol_pages_name_every_message_field_and_code():
    shapes = [*REQUESTS.values(), *map(reply_class, REQUESTS.values()), *PUSHES.values()]
    fields = {field.name for shape in [*shapes, *TABLE_EVENTS] for field in attrs.fields(shape)}
    names = {*REQUESTS, *PUSHES, *get_args(Code), *(event.kind for event in TABLE_EVENTS), *fields}
    assert names - set(re.findall(r"`(\w+)\??`", "".join(map(page, PROTOCOL_PAGES)))) == set()


def await_line(bot, line, passing_over):
    """The message that a line of the dialogue stands for. Prompts passed over are answered."""
    regex = re.escape(line).replace("…", ".*").replace("k3f9", r"\w+")
    while not re.fullmatch(regex, json.dumps(message := bot.read(), separators=(",", ":"))):
        assert message["type"] in passing_over, (line, message)
        if message["type"] == "prompt":
            bot.send(
                "act", table=message["table"], turn=message["turn"], action=message["legal"][0]
            )
    return message


@pytest.mark.parametrize("name", PROTOCOL_PAGES)
def test_the_example_on_each_protocol_page_is_a_real_dialogue(server, name):
    hello, *lines = re.search(r"```dialogue\n(.*?)```", page(name), re.S)[1].split("\n")
    bot, table, passing_over = server.client(), "", ["event"]
    assert bot.hello == json.loads(hello[2:])
    for line in lines:
        if line.startswith(">"):
            bot.send(**json.loads(line[2:].replace("k3f9", table)))
        elif line.startswith("<"):
            table = await_line(bot, line[2:], passing_over).get("table") or table
        else:
            passing_over += ["prompt", "ok"]
    bot.close()


def test_the_manual_counts_the_planted_faults_and_lists_the_client_checks():
    manual = page("docs/conformance.md")
    assert f"one fault at a time, {len(FAULTS)} in all" in manual
    numbers = [check.heading.number for check in select_checks(client.SECTIONS)]
    assert re.findall(r"^\| (1\.\d+) \|", manual, re.M) == numbers


def test_the_failure_in_the_manual_is_a_real_one(server):
    shown = re.search(r"```report\n(.*?)```", page("docs/conformance.md"), re.S)[1].splitlines()
    with Proxy(server.port, FAULTS["ids_become_numbers"][1]) as proxy:
        verdicts = suite.run(
            select_checks(suite.SECTIONS, ["2.1"]), "127.0.0.1", proxy.port, PATIENCE
        )
        real = list(report.lines(verdicts))
    assert [line for line in shown if line not in real and line.strip() != "..."] == []


def test_the_session_in_the_manual_is_a_real_one(server):
    session = re.search(r"```session\n\$ parlour (.*?)```", page("docs/conformance.md"), re.S)[1]
    command, shown = session.split("\n", 1)
    done = run_parlour(*command.replace("localhost:4000", server.address).split())
    assert re.sub(r"in [\d.]+ s", "", done.stdout) == re.sub(r"in [\d.]+ s", "", shown)
