"""Makes a bot of any function from text to text, such as a call to a language model."""

import random
import re
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from parlour import Prompt, describe, read_move

# It shows no template, which a small model would only copy.
REQUEST = "Which one of the legal moves do you choose? End with 'Move:' and then that move."
MARKUP = " \t*_`'\"<>[].!"
LONGEST_MOVE = 8  # In words.


def move_in(answer: str, prompt: Prompt[Any]) -> str:
    """The move in a chatty answer. Raises ValueError, with the reason, if there is no legal one."""
    answer = re.sub(r"<think>.*?</think>", "", answer, flags=re.DOTALL)
    for mark in "(?: is)?:", " is ":
        if marked := re.findall(rf"(?i)\b(?:move|answer)[*_]*{mark}[\s*_]*(.+)", answer):
            answer = marked[-1]
            break
    try:
        return read_move(prompt, answer.strip().strip(MARKUP))
    except ValueError:
        # If it weighs several moves, to pick one would be to play for it.
        if len(mentioned := moves_mentioned(answer, prompt)) == 1:
            return mentioned.pop()
        if mentioned:
            raise ValueError("You named several moves. Give just one.") from None
        raise


def moves_mentioned(answer: str, prompt: Prompt[Any]) -> set[str]:
    """The legal moves that stand in the text with their verbs, as in `I will play QS, since`."""
    verbs = {action.split()[0].lower() for action in prompt.legal}
    words = [word.strip(f"{MARKUP},;:()?") for word in answer.split()]
    found = set()
    for start in (place for place, word in enumerate(words) if word.lower() in verbs):
        for end in range(start + LONGEST_MOVE, start, -1):
            with suppress(ValueError):
                found.add(read_move(prompt, " ".join(words[start:end])))
                break
    return found


class ModelBot:
    """A `decide` function. After `tries` bad answers it falls back on a random move, and says so.

    An exception from the model is not caught, so that an outage is not measured as bad play.
    """

    def __init__(self, ask: Callable[[str], str], tries: int = 3, rules: bool = True) -> None:
        self.ask, self.tries, self.rules = ask, tries, rules
        self.counts = Counter[str]()
        """`decisions` had a choice of moves. `retries` and `fallbacks` are of those."""

    def __call__(self, prompt: Prompt[Any]) -> str:
        if len(prompt.legal) == 1:
            return prompt.legal[0]
        self.counts["decisions"] += 1
        question = f"{describe(prompt, rules=self.rules)}\n\n{REQUEST}"
        for attempt in range(self.tries):
            self.counts["retries"] += attempt > 0
            answer = self.ask(question)
            try:
                return move_in(answer, prompt)
            except ValueError as reason:
                question += (
                    f"\n\nYou answered: {answer[-200:]}\nThat was refused: {reason} {REQUEST}"
                )
        self.counts["fallbacks"] += 1
        fallbacks, decisions = self.counts["fallbacks"], self.counts["decisions"]
        print(f"Fallback to a random move: {fallbacks} of {decisions} decisions.", file=sys.stderr)
        return random.choice(prompt.legal)
