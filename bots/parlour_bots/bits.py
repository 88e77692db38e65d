"""Sets of bits, for compiled code."""

from collections.abc import Callable
from typing import cast

from numba.cpython.unsafe.numbers import trailing_zeros

lowest_bit = cast(Callable[[int], int], trailing_zeros)
"""The place of the lowest one bit. It is a single instruction, and works only within `njit`."""
