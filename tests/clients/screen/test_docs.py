"""The worked example in docs/client.md."""

import re
from pathlib import Path

from parlour_protocol.requests import Advise

PAGE = (Path(__file__).parents[3] / "docs/client.md").read_text("utf-8")


def test_the_first_game_goes_as_the_page_says(window, parlour):
    steps = re.findall(r"(?m)^\d\. .*", PAGE)
    start, discard, hint, play, leave, resume = (
        [key.lower() for key in re.findall(r"(?:[Pp]ress|then) `(\w+)`", step)] for step in steps
    )
    assert window.press(*start).caption.startswith("Discard two")
    assert re.search("Lead a card|Play a card", window.press(*discard).caption)
    window.press(*hint)
    expert = parlour.house["expert"]
    consult = expert.messages[-1]
    expert.request(Advise(consult.ticket, consult.prompt.legal[0], "It is safe."))
    window.settle().sees("It is safe")
    assert "You play" in window.press(*play).messages
    window.press(*leave).sees("Resume +Cribbage")
    window.press(*resume).sees("Game to 121")
