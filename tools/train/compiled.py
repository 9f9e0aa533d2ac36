"""The numba settings that the trainer's inner loops share."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

# `_nrt=False` turns off reference counting, which is costly here. Nothing compiled may allocate.
compiled = numba.njit(fastmath=True, error_model="numpy", forceinline=True, _nrt=False)


@numba.njit
def seed_compiled_chance(seed: int) -> None:
    """Seed the random generator of compiled code. It is separate, and cannot be seeded outside."""
    np.random.seed(seed)


@intrinsic
def prefetch(_typing_context: Any, array: Any, row: Any) -> Any:
    """Start loading `array[row]` into the CPU's cache, since training mostly waits for memory.

    Numba has no such function, so this one tells it what to compile in place of each call. Here,
    `array` and `row` are the types of the two arguments, not their values.
    """

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        """Write the LLVM instructions that find the row's address and prefetch it."""
        int32 = ir.IntType(32)
        int64 = ir.IntType(64)
        pointer = ir.IntType(8).as_pointer()

        # The address is the start of the array's data, plus the row times the bytes in a row.
        array_value, row_value = arguments
        array_fields = context.make_array(array)(context, builder, array_value)
        row_number = context.cast(builder, row_value, row, numba.int64)
        bytes_per_row = builder.extract_value(array_fields.strides, 0)
        offset = builder.mul(row_number, bytes_per_row)
        start = builder.ptrtoint(array_fields.data, int64)
        address = builder.inttoptr(builder.add(start, offset), pointer)

        function_type = ir.FunctionType(ir.VoidType(), [pointer, int32, int32, int32])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], function_type)
        for_reading = int32(0)
        into_every_cache = int32(3)
        as_data = int32(1)
        builder.call(function, [address, for_reading, into_every_cache, as_data])

    signature = numba.void(array, row)
    return signature, generate
