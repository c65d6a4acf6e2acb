"""Numba types for the kernel's two kinds of value: rows of integers, and constant fields.

Numba's own arrays are seven words long, and each use allows for negative indexes and strides.
The kernel needs none of that, and without it compiles sooner and runs faster.
"""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import signature
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
)
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
    unbox,
)

from ..kernel.layout import prefetch


class Row(types.Type):
    """An address and a length. Whatever the size of its integers, they are read as 64 bits."""

    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"Row({item})")


WORDS, STATE = Row(types.int64), Row(types.int32)


class Fields(types.Type):
    """The address of a named tuple that `flattened` wrote out, and that never changes."""

    def __init__(self, example: Any) -> None:
        self.places: dict[str, tuple[Any, int, int]] = {}  # a type, an offset and a length
        offset = 0
        for name, value in example._asdict().items():
            length = len(flattened(value))
            kind = types.int64 if isinstance(value, int) else WORDS
            self.places[name] = Fields(value) if isinstance(value, tuple) else kind, offset, length
            offset += length
        super().__init__(f"Fields({type(example).__name__})")


def flattened(value: Any) -> Any:
    """A number, a row, or a named tuple of any of the three, as one array."""
    if isinstance(value, tuple):
        return np.concatenate([flattened(field) for field in value])
    return np.array(value, np.int64, ndmin=1)


@register_model(Row)
@register_model(Fields)
class _Model(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        address = types.CPointer(getattr(kind, "item", types.int64))
        super().__init__(manager, kind, [("address", address), ("length", types.int64)])


def _made(builder: Any, address: Any, length: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [address, length])


def _address(builder: Any, row: Any, index: Any) -> Any:
    return builder.gep(builder.extract_value(row, 0), [index], inbounds=True)


@unbox(Row)
@unbox(Fields)
def _from_array(kind: Any, value: Any, c: Any) -> Any:
    array_type = getattr(kind, "item", types.int64)[::1]
    unboxed = c.unbox(array_type, value)
    array = c.context.make_array(array_type)(c.context, c.builder, unboxed.value)
    return NativeValue(_made(c.builder, array.data, array.nitems), unboxed.is_error)


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        row, index = arguments
        if isinstance(row, Row):
            is_slice = isinstance(index, types.SliceType)
            return (
                signature(row, row, index) if is_slice else signature(types.int64, row, types.int64)
            )
        return None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        row = arguments[0]
        return signature(types.none, row, types.int64, row.item) if isinstance(row, Row) else None


@infer_global(len)
class _Length(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        return signature(types.int64, *arguments) if isinstance(arguments[0], Row) else None


@infer_getattr
class _Field(AttributeTemplate):
    key = Fields

    def generic_resolve(self, fields: Fields, name: str) -> Any:
        return fields.places[name][0]


@lower_builtin(operator.getitem, Row, types.int64)
def _read(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return context.cast(
        builder, builder.load(_address(builder, *values)), call.args[0].item, types.int64
    )


@lower_builtin(operator.getitem, Row, types.SliceType)
def _part(context: Any, builder: Any, call: Any, values: Any) -> Any:
    """Both ends must lie within the row."""
    row, ends = values
    start, stop = (builder.extract_value(ends, index) for index in range(2))
    return _made(builder, _address(builder, row, start), builder.sub(stop, start))


@lower_builtin(operator.setitem, Row, types.int64, types.Integer)
def _write(context: Any, builder: Any, _: Any, values: Any) -> Any:
    row, index, value = values
    builder.store(value, _address(builder, row, index))
    return context.get_dummy_value()


@lower_builtin(len, Row)
def _length(_context: Any, builder: Any, _: Any, values: Any) -> Any:
    return builder.extract_value(values[0], 1)


@lower_getattr_generic(Fields)
def _field(context: Any, builder: Any, fields: Fields, value: Any, name: str) -> Any:
    kind, offset, length = fields.places[name]
    address = _address(builder, value, cgutils.intp_t(offset))
    if kind != types.int64:
        return _made(builder, address, cgutils.intp_t(length))
    number = builder.load(address)
    number.set_metadata("invariant.load", builder.module.add_metadata([]))
    return number


@type_callable(prefetch)
def _prefetch_type(_: Any) -> Any:
    return lambda row, index: types.none


@lower_builtin(prefetch, Row, types.int64)
def _prefetch(context: Any, builder: Any, _: Any, values: Any) -> Any:
    address = builder.bitcast(_address(builder, *values), cgutils.voidptr_t)
    # For reading, into the nearest cache, as data.
    arguments = [address, *map(cgutils.int32_t, (0, 3, 1))]
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(
        cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), arguments
    )
    return context.get_dummy_value()
