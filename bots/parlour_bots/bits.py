"""Bit operations that are a single instruction each. They work only inside compiled code."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic


def _count_bits(_typing: Any, _bits: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _types, args: builder.ctpop(*args)


popcount = cast(Callable[[int], int], intrinsic(_count_bits))
"""The number of set bits."""
lowest_bit = cast(Callable[[int], int], numbers.trailing_zeros)
"""The index of the lowest set bit."""
leading_zeros = cast(Callable[[int], int], numbers.leading_zeros)
