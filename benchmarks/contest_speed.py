"""Times a contest of thirty quick entrants, three of them broken, at 200 deals of hearts each.

The figure is for the whole command, with its default limits. Run it on an idle machine.

    python benchmarks/contest_speed.py [FLAG...]
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

WORKING = (
    "import random\ndef decide(prompt): return random.choice(prompt.legal)",
    "def decide(prompt): return prompt.legal[0]",
    (Path(__file__).parents[1] / "examples" / "hearts_bot.py").read_text("utf-8"),
)
BROKEN = {
    "crashes": "def decide(prompt): return prompt.hand",
    "hangs": "def decide(prompt):\n    while True: pass",
    "never loads": "while True: pass",
}


def main(*flags: str) -> None:
    with TemporaryDirectory() as folder:
        working = {f"student {number}": WORKING[number % len(WORKING)] for number in range(27)}
        for name, source in (working | BROKEN).items():
            Path(folder, f"{name}.py").write_text(source, "utf-8")
        command = [sys.executable, "-m", "parlour", "contest", "hearts", folder, "--games=200"]
        command += ["--option=hands=1", "--by=score", f"--out={folder}/results", *flags]
        began = time.perf_counter()
        subprocess.run(command, check=True)
        print(f"\nThe contest took {time.perf_counter() - began:.0f} s.")


if __name__ == "__main__":
    main(*sys.argv[1:])
