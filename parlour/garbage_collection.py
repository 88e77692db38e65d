"""Keeps Python's garbage collector from slowing the start and the exit of Parlour's processes."""

import gc

# At Python's own threshold, collections take a tenth of the time of the imports and find nothing.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def collect_less_often() -> None:
    """Also exempts all that is loaded by now, which the exit would otherwise walk several times.

    Call it before a user's code is loaded, so that the exit still closes that code's files.
    """
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
