"""Functions for kernels that would otherwise be slow calls into the system's maths library."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from rasterlib.jit import INLINE, f32, inline

intrinsic: Any = extending.intrinsic

ROOT_HALF = int(np.float32(0.5**0.5).view(np.int32))


def clamp(x: float, low: float, high: float) -> float:
    """x held between `low` and `high`, as a float32, with no branch. NaN becomes `low`."""
    return f32(np.fmin(np.fmax(x, low), high))


@intrinsic
def _clamp(typing: Any, x: Any, low: Any, high: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        x, low, high = values
        kind = ir.FunctionType(x.type, [x.type, x.type])
        larger, smaller = (
            cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}num.f32")
            for name in ("max", "min")
        )
        return builder.call(smaller, [builder.call(larger, [x, low]), high])

    return types.float32(*[types.float32] * 3), emit


extending.overload(clamp, jit_options=INLINE)(
    lambda x, low, high: lambda x, low, high: _clamp(x, low, high)
)


@inline
def floor(x: float) -> int:
    """`math.floor`, as one instruction instead of a call."""
    return int(np.floor(x))


@inline
def index_as_float(i: int) -> float:
    """A loop's index as a float32. By way of an int32, four are converted in one instruction."""
    return f32(np.int32(i))


@inline
def log2(x: float) -> float:
    """log2 of a float32 that is not negative, to within 1e-5. Zero gives -127, not -infinity."""
    bits = np.float32(x).view(np.int32)
    exponent = np.int32(np.int32(bits - ROOT_HALF) >> 23)
    mantissa = f32(np.int32(bits - (exponent << 23)).view(np.float32))  # from 0.71 to 1.41
    t = (mantissa - f32(1)) / (mantissa + f32(1))
    return f32(exponent) + t * (f32(2.8853901) + t * t * (f32(0.9617967) + t * t * f32(0.59)))
