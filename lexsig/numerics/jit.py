"""Compile scalar functions and kernels with numba, once per version of their source."""

import contextlib
import functools
import gc
import hashlib
import inspect
import re
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core import cgutils
from numba.extending import intrinsic

from lexsig.numerics.linking import QuickCache, make_linkable

Function = TypeVar("Function", bound=Callable[..., Any])

# Division by zero gives inf or NaN. Compiled code cannot allocate (`_nrt`), which spares it a reference
# count for every array that it passes on; callers hand in the scratch space.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(r"^ *(?:from (lexsig[\w.]*) import (\([^)]*|.*)|import (lexsig[\w.]*))", re.MULTILINE)
_COMPILING = threading.RLock()


def scalar(function: Function) -> Function:
    """Let compiled code call this function."""
    make_linkable(function, always_inline=False)
    return function


def inline(function: Function) -> Function:
    """Like `scalar`, for a function whose body belongs in its caller's loop."""
    make_linkable(function, always_inline=True)
    return function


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
            with _COMPILING, _without_collection():
                self._compiled = self._compiled or self._compile()
        return self._compiled(*arguments)

    def _compile(self) -> Callable[..., Any]:
        # numba's cache notices edits to the loop's own file only, so the name carries a hash of the rest.
        # One name per kernel also keeps processes that fill the cache together from sharing an index.
        self._loop.__qualname__ = f"{self._source.__name__}_{_digest(self._source, self._loop)}"
        compiled = numba.njit(nogil=True, **_OPTIONS)(self._loop)
        with contextlib.suppress(RuntimeError):  # no writable cache folder: compile in every process
            compiled._cache = QuickCache(self._loop)
        compiled.compile(self._argument_types)
        compiled.disable_compile()
        return compiled  # type: ignore[no-any-return]


def kernel(*argument_types: Any) -> Callable[[Callable[..., Any]], Kernel]:
    """Make a `Kernel` of a loop, with this one signature."""
    return lambda loop: Kernel(loop, argument_types, source=loop)


@contextlib.contextmanager
def _without_collection() -> Iterator[None]:
    """The compiler makes many objects, and the garbage collector's passes over them take a tenth of its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _digest(*functions: Callable[..., Any]) -> str:
    """A hash of all that these functions can reach: their files, and whatever of lexsig those import, at any depth."""
    reached: set[Path] = set()
    waiting = [Path(inspect.getfile(function)) for function in functions]
    while waiting:
        file = waiting.pop()
        if file not in reached:
            reached.add(file)
            waiting.extend(_imported_files(file))
    contents = b"".join(file.read_bytes() for file in sorted(reached))
    return hashlib.sha256(contents).hexdigest()[:12]


@functools.cache
def _imported_files(file: Path) -> list[Path]:
    """The files of lexsig that this one imports. A pattern finds them in a tenth of a parser's time."""
    modules = []
    for package, names, module in _IMPORT.findall(file.read_text(encoding="utf-8")):
        modules.append(package or module)
        modules.extend(f"{package}.{name}" for name in re.findall(r"\w+", names))
    places = [_PACKAGE.parent.joinpath(*module.split(".")) for module in modules]
    candidates = [path for place in places for path in (place.with_suffix(".py"), place / "__init__.py")]
    return [path for path in candidates if path.is_file()]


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
        return cgutils.alloca_once(builder, context.get_data_type(numba.float64), size.literal_value)

    return numba.types.CPointer(numba.float64)(size), emit


stack_floats: Callable[[int], Any] = intrinsic(prefer_literal=True)(_stack_floats)
"""Room for a constant number of floats, which lasts until the calling function returns."""
