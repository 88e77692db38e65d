"""python -m benchmarks.failover [--help]. Exits with status 1 if it finds a violation."""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import mkdtemp

from benchmarks.failover.faults import FAULTS, THAWS
from benchmarks.failover.planted import PLANTED
from benchmarks.failover.trial import run_trial

parser = ArgumentParser(prog="python -m benchmarks.failover")
parser.add_argument("--faults", type=int, default=200)
parser.add_argument("--only", action="append", choices=FAULTS)
parser.add_argument("--thaw", action="append", choices=THAWS)
parser.add_argument("--lease", type=float, default=2)
parser.add_argument("--pairs", type=int, default=3)
parser.add_argument("--house", action="store_true")
parser.add_argument("--planted", choices=PLANTED)
parser.add_argument("--seed", type=int, default=0)
flags = parser.parse_args()
done = Counter[str]()


def plan() -> Iterator[tuple[str, str]]:
    faults, thaws = list(islice(cycle(flags.only or FAULTS), flags.faults)), flags.thaw or THAWS
    Random(flags.seed).shuffle(faults)
    for fault in faults:
        print(f"{done.total() + 1} {fault}", file=sys.stderr, flush=True)
        yield fault, thaws[done[fault] % len(thaws)]
        done[fault] += 1


folder = Path(mkdtemp(prefix="parlour-failover-"))
print(f"The servers' logs are in {folder}.", file=sys.stderr)
options = {name: getattr(flags, name) for name in ("lease", "pairs", "house", "planted", "seed")}
findings = run_trial(folder, plan(), **options)
for name, count in *sorted(done.items()), *findings.totals.items():
    print(f"{count:8,} {name}")
for kind, samples in sorted(findings.seconds.items()):
    figures = [f"{median(s):.1f} s (at most {max(s):.1f})" for s in zip(*samples, strict=True)]
    print(f"{kind}, {len(samples)} times: listening in {figures[0]}, all playing in {figures[1]}")
print(f"{len(findings.violations)} violations", *findings.violations, sep="\n")
sys.exit(bool(findings.violations))
