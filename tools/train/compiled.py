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
    """Compiled code has a generator of its own, which only compiled code can seed."""
    np.random.seed(seed)


@intrinsic
def prefetch(_typing_context: Any, array: Any, row: Any) -> Any:
    """Start fetching `array[row]` from memory. Training spends most of its time waiting for it."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        int32, int64, pointer = ir.IntType(32), ir.IntType(64), ir.IntType(8).as_pointer()
        view = context.make_array(array)(context, builder, arguments[0])
        offset = builder.mul(
            context.cast(builder, arguments[1], row, numba.int64),
            builder.extract_value(view.strides, 0),
        )
        address = builder.inttoptr(builder.add(builder.ptrtoint(view.data, int64), offset), pointer)
        function_type = ir.FunctionType(ir.VoidType(), [pointer, int32, int32, int32])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], function_type)
        for_reading, into_every_cache, as_data = int32(0), int32(3), int32(1)
        builder.call(function, [address, for_reading, into_every_cache, as_data])

    return numba.void(array, row), generate
