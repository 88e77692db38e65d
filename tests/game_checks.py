"""Running `parlour check game` in this process. By default a check plays each table once."""

from parlour.game_check.named_games import games_named
from parlour.game_check.run import run
from parlour.game_check.sections import SECTIONS
from parlour_clients.conformance import report
from parlour_clients.conformance.checks import select_checks


def verdicts_on(source, *only, moves=1):
    [definition] = games_named(str(source))
    return list(run(select_checks(SECTIONS, only), definition, str(source), moves))


def report_on(source, *only, moves=1):
    return "\n".join(report.lines(verdicts_on(source, *only, moves=moves)))
