"""A line editor with no I/O: it takes keys, and returns finished lines and text to draw.

readline cannot do this job, because here the prompt changes while a line is being typed.
"""

import re

import wcwidth

END_OF_INPUT = "quit"
"""What Ctrl-D on an empty line stands for, so that the person is told how to come back."""

_KEY = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\r\n|.", re.DOTALL)
_PARTIAL_KEY = re.compile(r"\x1b(?:\[[0-?]*|O)?\Z")
# Each key goes by the name of the Ctrl key that does the same in a shell.
_NAMES = {
    "\x1b[A": "^P", "\x1b[B": "^N", "\x1b[C": "^F", "\x1b[D": "^B", "\x1b[3~": "delete",
    "\x1b[H": "^A", "\x1b[1~": "^A", "\x1b[F": "^E", "\x1b[4~": "^E",
    "\x7f": "^H", "\r": "^J", "\r\n": "^J",
    **{chr(code): f"^{chr(code + 64)}" for code in range(32) if chr(code) != "\r"},
}  # fmt: skip
_PASSWORD = re.compile(r"(\s*login\s+\S+\s)(.*)", re.IGNORECASE)


class LineEditor:
    def __init__(self) -> None:
        self._before = ""
        self._after = ""
        self._partial_key = ""
        self._history: list[str] = []
        self._drafts = [""]
        """The history as it has been edited since the last Enter, and then the new line."""
        self._draft = 0

    def feed(self, keys: str) -> list[str]:
        """The lines that these keys finish."""
        keys, lines = self._partial_key + keys, []
        half = _PARTIAL_KEY.search(keys)
        self._partial_key = half.group() if half else ""
        for sequence in _KEY.findall(keys.removesuffix(self._partial_key)):
            key = _NAMES.get(sequence.replace("\x1bO", "\x1b["), sequence)
            if key == "^D" and not self._before + self._after:
                lines.append(END_OF_INPUT)
            elif key == "^J":
                lines.append(self._finish())
            elif key in ("^P", "^N"):
                self._recall(self._draft + (1 if key == "^N" else -1))
            else:
                self._edit(key)
        return lines

    def render(self, prompt: str, width: int) -> str:
        """The output that redraws the cursor's row. A line that is too long scrolls sideways."""
        text = masked(self._before + self._after)
        cursor = wcwidth.width(prompt + text[: len(self._before)])
        start = max(0, cursor - (width - 1))
        row = wcwidth.clip(prompt + text, start, start + width - 1)
        back = wcwidth.width(row) - (cursor - start)
        return f"\r\x1b[K{row}" + "\b" * back

    def _edit(self, key: str) -> None:
        before, after = self._before, self._after
        edits = {
            "^A": ("", before + after),
            "^E": (before + after, ""),
            "^B": (before[:-1], before[-1:] + after),
            "^F": (before + after[:1], after[1:]),
            "^H": (before[:-1], after),
            "^D": (before, after[1:]),
            "delete": (before, after[1:]),
            "^K": (before, ""),
            "^U": ("", after),
            "^W": (before[: before.rstrip().rfind(" ") + 1], after),
        }
        typed = key if len(key) == 1 else ""
        self._before, self._after = edits.get(key, (before + typed, after))

    def _recall(self, draft: int) -> None:
        if 0 <= draft < len(self._drafts):
            self._drafts[self._draft] = self._before + self._after
            self._draft, self._before, self._after = draft, self._drafts[draft], ""

    def _finish(self) -> str:
        line = self._before + self._after
        if line.strip() and [line] != self._history[-1:] and not _PASSWORD.match(line):
            self._history.append(line)
        self._drafts, self._draft = [*self._history, ""], len(self._history)
        self._before = self._after = ""
        return line


def masked(line: str) -> str:
    """The line, with stars for a password."""
    match = _PASSWORD.match(line)
    return match[1] + "*" * len(match[2]) if match else line
