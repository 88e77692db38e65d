"""A bot in any language: a program that reads a prompt on each line, and writes an action."""

import time
from collections import deque
from contextlib import suppress

from parlour.bot_runner.bot import Bot
from parlour.bot_runner.conditions import Conditions
from parlour.bot_runner.process import (
    SECONDS_BEFORE_NOTICE,
    BotProcess,
    ProcessEnded,
    deadline_after,
)
from parlour.bot_runner.spec import BotSpec
from parlour.bot_runner.usage import cpu_seconds
from parlour_clients.bot.faults import BotFault
from parlour_protocol.codec import encode
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import printable

# A program counts as loaded once it has read its first prompt. Some go on warming up after that.
SECONDS_FOR_FIRST_ANSWER = 5
_SECONDS_BETWEEN_LOOKS = 0.01
# How long to wait for a second line, when the first could be the answer to either of two prompts.
_SECONDS_TO_CATCH_UP = 1
# A program that is further behind than this is restarted.
_MOST_UNANSWERED = 10
_ADVICE = "It must end each action with a newline, and flush its output."


class ProgramBot(Bot):
    def __init__(self, spec: BotSpec, registry: GameRegistry, conditions: Conditions) -> None:
        super().__init__(spec, registry, conditions)
        self._pids: list[int] | None = None
        """Its processes when it first answered. A script often starts the real bot as a child."""
        self._unanswered: deque[Prompt[object]] = deque()
        """Prompts after which it wrote something else than an action. Their answers may follow."""
        self._has_loaded: bool | None = None
        """None until it first loads or fails to."""

    def load(self, game: str) -> None:
        if not (self._process and self._process.is_running):
            spec = self.spec
            self._process = BotProcess(spec.command, spec.home, self.conditions, on_stdio=True)
            self._pids = None
            self._unanswered.clear()

    def decide(self, prompt: Prompt[object]) -> tuple[str, float]:
        self.load(prompt.game)
        process, pids = self._process, self._pids
        assert process
        before = cpu_seconds(pids) if pids is not None else 0
        try:
            answer = self._ask(process, prompt)
        except ProcessEnded as end:
            raise end.fault(f"The program {end.cause} without answering.") from None
        except BotFault:
            process.end()  # A late answer would otherwise be taken for the next prompt's.
            raise
        if len(self._unanswered) > _MOST_UNANSWERED:
            process.end()
        if pids is None:  # Its start-up is not charged, so this answer counts as no time.
            self._pids = process.pids()
            return answer, 0
        return answer, max(0, cpu_seconds(pids) - before)

    def _ask(self, process: BotProcess, prompt: Prompt[object]) -> str:
        process.resume()
        seconds = prompt.time
        if self._pids is None:
            self._send_first(process, encode(prompt))
            seconds = None if seconds is None else max(seconds, SECONDS_FOR_FIRST_ANSWER)
            deadline = deadline_after(seconds)
        else:
            process.send(encode(prompt), deadline := deadline_after(seconds))
        notice = f"{printable(self.spec.text)} has not answered yet. {_ADVICE}"
        while process.has_line(deadline, notice if seconds is None else ""):
            answer = process.take_line().decode(errors="replace").strip()
            if not self._is_for_an_earlier_prompt(process, answer, prompt):
                process.pause()
                return answer
        raise BotFault("hang", f"The program gave no answer in {seconds:g} s. {_ADVICE}")

    def _send_first(self, process: BotProcess, line: bytes) -> None:
        """Returns when the program has read the line."""
        seconds = self.conditions.load_time
        if seconds and self._has_loaded is False:  # It would cost the whole limit in every game.
            seconds = min(seconds, SECONDS_FOR_FIRST_ANSWER)
        deadline, notice_at = deadline_after(seconds), deadline_after(SECONDS_BEFORE_NOTICE)
        process.send(line, deadline)
        while process.has_unread_input():
            if process.has_line(deadline_after(_SECONDS_BETWEEN_LOOKS)):
                break
            if time.monotonic() > deadline:
                self._has_loaded = bool(self._has_loaded)
                raise self._loading_fault(seconds, ": it has not read its standard input")
            if time.monotonic() > notice_at:
                notice_at = deadline_after(None)
                process.announce(self._loading_notice())
        self._has_loaded = True

    def _is_for_an_earlier_prompt(
        self, process: BotProcess, answer: str, prompt: Prompt[object]
    ) -> bool:
        """So that a stray line costs one fault, and does not leave every later answer behind."""
        fits = self._is_legal(answer, prompt)
        if (
            self._unanswered
            and self._is_legal(answer, self._unanswered[0])
            and (not fits or process.has_line(deadline_after(_SECONDS_TO_CATCH_UP)))
        ):
            self._unanswered.popleft()
            return True
        if fits:
            self._unanswered.clear()
        else:
            self._unanswered.append(prompt)
        return False

    def _is_legal(self, answer: str, prompt: Prompt[object]) -> bool:
        with suppress(ValueError, KeyError):
            spell = self.registry[prompt.game].spec.spell
            return answer in prompt.legal or spell(answer) in prompt.legal
        return answer in prompt.legal
