"""Sets of bits. Each of these is a single instruction, and works only within compiled code."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic


def _count_bits(_typing: Any, _bits: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _types, args: builder.ctpop(*args)


size = cast(Callable[[int], int], intrinsic(_count_bits))
"""How many bits are on."""
lowest_bit = cast(Callable[[int], int], numbers.trailing_zeros)
"""The place of the lowest one that is."""
zeros_on_top = cast(Callable[[int], int], numbers.leading_zeros)
