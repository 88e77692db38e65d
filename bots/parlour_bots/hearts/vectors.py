"""Arithmetic on whole rows of a network's weights. It works only inside compiled code.

Numba vectorises a plain loop only if it adds up a few rows. So a `Vector` is one of LLVM's own
vectors, which it fits to any processor's registers. No bound is checked.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, TypeAlias, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

WIDTH = 64
"""The length of a row. At a byte for each weight, a row is one cache line."""

Vector: TypeAlias = Any
"""WIDTH numbers: float32 from rows of floats, and int16 from rows of bytes."""
Rows: TypeAlias = tuple[int, ...]

# These parts of numba have no annotations.
_Type: Any = types.Type
_Model: Any = models.PrimitiveModel
_unpack_tuple: Any = cgutils.unpack_tuple


class _VectorType(_Type):  # type: ignore[misc]
    def __init__(self, number: Any) -> None:
        self.number = number
        super().__init__(f"Vector({number})")


@register_model(_VectorType)
class _VectorModel(_Model):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        number = manager.lookup(vector.number).get_value_type()
        super().__init__(manager, vector, ir.VectorType(number, WIDTH))


def _is_float(vector: Any) -> bool:
    return isinstance(vector.type.element, ir.FloatType)


def _add(builder: Any, a: Any, b: Any) -> Any:
    return builder.fadd(a, b) if _is_float(a) else builder.add(a, b)


def _addresses(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """Of the rows, for an intrinsic whose arguments begin with `weights, rows`."""
    first = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    row = ir.VectorType(context.get_data_type(signature.args[0].dtype), WIDTH)
    first = builder.bitcast(first, row.as_pointer())
    numbers = zip(_unpack_tuple(builder, arguments[1]), signature.args[1], strict=True)
    return [builder.gep(first, [context.cast(builder, *each, types.intp)]) for each in numbers]


def _sum_rows(_typing: Any, weights: Any, rows: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(context, builder, signature, arguments)
        loaded = [builder.load(each, align=1) for each in addresses]
        if not _is_float(loaded[0]):
            loaded = [builder.sext(each, ir.VectorType(ir.IntType(16), WIDTH)) for each in loaded]
        return reduce(lambda a, b: _add(builder, a, b), loaded)

    number = types.float32 if weights.dtype == types.float32 else types.int16
    return _VectorType(number)(weights, rows), generate


def _as_floats(_typing: Any, vector: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        (vector,), floats = arguments, ir.VectorType(ir.FloatType(), WIDTH)
        return vector if _is_float(vector) else builder.sitofp(vector, floats)

    return _VectorType(types.float32)(vector), generate


def _plus(_typing: Any, a: Any, b: Any) -> Any:
    return a(a, a), lambda _context, builder, _signature, vectors: _add(builder, *vectors)


def _where_positive(_typing: Any, gate: Any, vector: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        gate, vector = arguments
        compare = builder.fcmp_ordered if _is_float(gate) else builder.icmp_signed
        return builder.select(compare(">", gate, gate.type(None)), vector, vector.type(None))

    return vector(vector, vector), generate


def _dot(_typing: Any, a: Any, b: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        terms = builder.fmul(*arguments)
        while half := terms.type.count // 2:
            places = ir.VectorType(ir.IntType(32), half)
            halves = (places(list(range(first, first + half))) for first in (0, half))
            terms = builder.fadd(*(builder.shuffle_vector(terms, terms, each) for each in halves))
        return builder.extract_element(terms, ir.IntType(32)(0))

    return types.float32(a, a), generate


def _scaled(_typing: Any, vector: Any, _factor: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        vector, factor = arguments
        first = builder.insert_element(vector, factor, ir.IntType(32)(0))
        everywhere = ir.VectorType(ir.IntType(32), WIDTH)(None)
        return builder.fmul(vector, builder.shuffle_vector(first, first, everywhere))

    return vector(vector, types.float32), generate


def _times(_typing: Any, a: Any, b: Any) -> Any:
    return a(a, a), lambda _context, builder, _signature, vectors: builder.fmul(*vectors)


def _set_rows(_typing: Any, weights: Any, rows: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for row in _addresses(context, builder, signature, arguments):
            builder.store(arguments[2], row, align=1)

    return types.void(weights, rows, vector), generate


def _add_to_rows(_typing: Any, weights: Any, rows: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for row in _addresses(context, builder, signature, arguments):
            builder.store(builder.fadd(builder.load(row, align=1), arguments[2]), row, align=1)

    return types.void(weights, rows, vector), generate


sum_rows = cast(Callable[[NDArray[Any], Rows], Vector], intrinsic(_sum_rows))
"""`sum_rows(weights, rows)` adds up the rows with those numbers."""
plus = cast(Callable[[Vector, Vector], Vector], intrinsic(_plus))
where_positive = cast(Callable[[Vector, Vector], Vector], intrinsic(_where_positive))
"""`where_positive(gate, vector)` is `vector`, but zero wherever `gate` is not above zero."""
as_floats = cast(Callable[[Vector], Vector], intrinsic(_as_floats))

# The rest take only floats.
times = cast(Callable[[Vector, Vector], Vector], intrinsic(_times))
dot = cast(Callable[[Vector, Vector], float], intrinsic(_dot))
scaled = cast(Callable[[Vector, float], Vector], intrinsic(_scaled))
set_rows = cast(Callable[[NDArray[Any], Rows, Vector], None], intrinsic(_set_rows))
add_to_rows = cast(Callable[[NDArray[Any], Rows, Vector], None], intrinsic(_add_to_rows))
"""`add_to_rows(weights, rows, vector)` adds `vector` to each of the rows."""
