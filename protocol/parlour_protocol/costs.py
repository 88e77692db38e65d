"""When a move's cost is worth speaking of. The house and every client draw the same line."""

# A clear cost is over this many times its noise, and enough to show at one decimal place.
_STANDARD_ERRORS = 2
_LEAST_COST = 0.05


def is_clear(cost: float, noise: float) -> bool:
    """Whether a gap between two values is too large to be the search's own noise."""
    return cost > max(_STANDARD_ERRORS * noise, _LEAST_COST)
