"""The checks, in the order in which they run. Each is given a playout that has not started."""

from parlour.game_check.sections import imagine, leaks, messages, moves, purity

SECTIONS = (purity.section, moves.section, messages.section, imagine.section, leaks.section)
