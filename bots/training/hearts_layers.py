"""The arithmetic of hearts_policy.py, on whole rows of weights. It works only in compiled code.

Numba vectorises a plain loop only if it adds up a few rows, so these are written with LLVM's own
vectors, which it fits to any processor. `rows` is a tuple of row numbers, and no bound is checked.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, TypeAlias, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from parlour_bots.hearts.policy import WIDTH, Weights

Rows: TypeAlias = tuple[int, ...]

_ROW = ir.VectorType(ir.FloatType(), WIDTH)


class _Operands:
    """The addresses of an intrinsic's arguments: `(weights, rows, units)`."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.first_row, self.units = (
            builder.bitcast(
                context.make_array(signature.args[at])(context, builder, arguments[at]).data,
                _ROW.as_pointer(),
            )
            for at in (0, 2)
        )
        numbers = zip(cgutils.unpack_tuple(builder, arguments[1]), signature.args[1], strict=True)
        self.rows = [
            builder.gep(self.first_row, [context.cast(builder, number, kind, types.intp)])
            for number, kind in numbers
        ]


def _operation(result: Any, emit: Callable[[Any, _Operands], Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return emit(builder, _Operands(context, builder, signature, arguments))

    def choose_types(_typing: Any, weights: Any, rows: Any, units: Any) -> Any:
        return result(weights, rows, units), generate

    return intrinsic(choose_types)


def _sum(builder: Any, addresses: list[Any]) -> Any:
    return reduce(builder.fadd, (builder.load(address, align=4) for address in addresses))


def _sum_rows(builder: Any, at: _Operands) -> None:
    builder.store(_sum(builder, at.rows), at.units, align=4)


def _add_to_rows(builder: Any, at: _Operands) -> None:
    units = builder.load(at.units, align=4)
    for row in at.rows:
        builder.store(builder.fadd(builder.load(row, align=4), units), row, align=4)


def _output(builder: Any, at: _Operands) -> Any:
    hidden, zeros = _sum(builder, [at.units, *at.rows]), _ROW(None)
    active = builder.select(builder.fcmp_ordered(">", hidden, zeros), hidden, zeros)
    terms = builder.fmul(active, builder.load(at.first_row, align=4))
    while half := terms.type.count // 2:
        places = ir.VectorType(ir.IntType(32), half)
        halves = (places(list(range(first, first + half))) for first in (0, half))
        terms = builder.fadd(*(builder.shuffle_vector(terms, terms, each) for each in halves))
    return builder.extract_element(terms, ir.IntType(32)(0))


sum_rows = cast(Callable[[Weights, Rows, Weights], None], _operation(types.void, _sum_rows))
"""`sum_rows(weights, rows, units)` sets `units` to the sum of the rows."""
add_to_rows = cast(Callable[[Weights, Rows, Weights], None], _operation(types.void, _add_to_rows))
"""`add_to_rows(weights, rows, units)` adds `units` to each of the rows."""
output = cast(Callable[[Weights, Rows, Weights], float], _operation(types.float32, _output))
"""`output(weights, rows, units)` adds the rows to `units`, and weighs their ReLU by row 0."""
