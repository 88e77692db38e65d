"""How much of its usual search `expert` does, by how long a prompt has waited for a worker.

A long wait brings less search, which shortens the waits. So the house settles at the most search
that it can keep up. Somebody with a thousand tables waits longest, and is the first to get less.
"""

# Each effort serves until a prompt has waited this many seconds. Up to six moves of the house come
# between two of a person's at hearts, and they should take under two seconds in all.
_LONGEST_WAITS = {1.0: 0.1, 0.25: 0.15, 0.0625: 0.22}
EFFORTS = (*_LONGEST_WAITS, 0.0)
# The seats of one table can be prompted together, and then wait for each other. That is no backlog.
_SMALLEST_BACKLOG = 8


def effort_for(waited: float, backlog: int) -> float:
    """`backlog` is how many other prompts, that are at least as urgent, are waiting."""
    if backlog < _SMALLEST_BACKLOG:
        return 1.0
    return next((effort for effort, longest in _LONGEST_WAITS.items() if waited < longest), 0.0)
