"""Compile scalar functions and kernels with numba, once per version of their source."""

import contextlib
import gc
import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import numba
from numba.extending import intrinsic, register_jitable

from lexsig.numerics.kernel_cache import discard_damaged, seal, source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

_OLDEST_TESTED, _NEWEST_TESTED = (0, 60), (0, 68)
_COMPILING = threading.RLock()


def _short_cuts() -> ModuleType | None:
    """The module that uses numba's private names, on the versions that it has been tested with."""
    version = tuple(int(part) for part in numba.__version__.split(".")[:2])
    if os.environ.get("LEXSIG_PUBLIC_NUMBA", "0") not in ("", "0") or not _OLDEST_TESTED <= version <= _NEWEST_TESTED:
        return None
    try:
        from lexsig.numerics import linking
    except (ImportError, AttributeError):
        return None
    return linking


_LINKING = _short_cuts()


def scalar(function: Function) -> Function:
    """Let compiled code call this function."""
    _register(function, always_inline=False)
    return function


def inline(function: Function) -> Function:
    """Like `scalar`, for a function whose body belongs in its caller's loop."""
    _register(function, always_inline=True)
    return function


def _register(function: Callable[..., Any], always_inline: bool) -> None:
    if _LINKING:
        _LINKING.make_linkable(function, always_inline)
    else:
        register_jitable(error_model="numpy", forceinline=always_inline)(function)


def reads(dtype: Any, dimensions: int = 1) -> Any:
    """The type of a contiguous array that a kernel only reads. It accepts writable arrays too."""
    return numba.types.Array(dtype, dimensions, "C", readonly=True)


class Kernel:
    """A loop that Python calls. It releases the GIL, and is compiled or loaded on its first call."""

    def __init__(self, loop: Callable[..., Any], argument_types: tuple[Any, ...], source: Callable[..., Any]):
        self._loop = loop
        self._argument_types = argument_types
        self._source = source
        self._compiled: Callable[..., Any] | None = None

    def __call__(self, *arguments: Any) -> Any:
        if self._compiled is None:
            with _COMPILING, without_collection(), _with_jit():
                self._compiled = self._compiled or self._compile()
        return self._compiled(*arguments)

    def _compile(self) -> Callable[..., Any]:
        # numba's cache notices edits to the loop's own file only, so the name carries a hash of the rest.
        # One name per kernel also keeps processes that fill the cache together from sharing an index.
        settings = (numba.__version__, bool(_LINKING), bool(numba.config.BOUNDSCHECK))
        name = f"{self._source.__name__}_{source_digest((self._source, self._loop), settings)}"
        self._loop.__qualname__ = name
        try:
            compiled = _dispatcher(self._loop, cache=True)
            folder = Path(compiled.stats.cache_path)
            discard_damaged(folder, name)
            compiled.compile(self._argument_types)
            if compiled.stats.cache_misses:
                seal(folder, name)
        except (RuntimeError, OSError):  # no folder to cache in, or a full disk: compile in every process
            compiled = _dispatcher(self._loop, cache=False)
            compiled.compile(self._argument_types)
        compiled.disable_compile()
        return compiled  # type: ignore[no-any-return]


def _dispatcher(loop: Callable[..., Any], cache: bool) -> Any:
    """With numpy's error model, division by zero gives inf or NaN."""
    if _LINKING:
        return _LINKING.quick_dispatcher(loop, cache)
    return numba.njit(nogil=True, error_model="numpy", cache=cache)(loop)


def kernel(*argument_types: Any) -> Callable[[Callable[..., Any]], Kernel]:
    """Make a `Kernel` of a loop, with this one signature."""
    return lambda loop: Kernel(loop, argument_types, source=loop)


@contextlib.contextmanager
def without_collection() -> Iterator[None]:
    """For work that makes many objects. The garbage collector's passes take a tenth of the compiler's time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextlib.contextmanager
def _with_jit() -> Iterator[None]:
    """NUMBA_DISABLE_JIT is for debugging one's own code. Kernels need compiled arithmetic: Python's log(0) raises."""
    was_disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, 0
    try:
        yield
    finally:
        numba.config.DISABLE_JIT = was_disabled


def _fused_multiply_add(context: Any, x: Any, y: Any, z: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fma(*arguments)

    return numba.float64(numba.float64, numba.float64, numba.float64), emit


fma: Callable[[float, float, float], float] = intrinsic(_fused_multiply_add)
"""x·y + z with a single rounding."""


def _stack_floats(context: Any, size: Any) -> Any:
    if not isinstance(size, numba.types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        with builder.goto_entry_block():  # once a call, even from inside a loop
            return builder.alloca(context.get_data_type(numba.float64), size.literal_value)

    return numba.types.CPointer(numba.float64)(size), emit


stack_floats: Callable[[int], Any] = intrinsic(prefer_literal=True)(_stack_floats)
"""Room for a constant number of floats, which lasts until the calling function returns."""
