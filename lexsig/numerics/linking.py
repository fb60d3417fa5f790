"""Two short cuts through numba's internals, which shorten the wait for a first result.

numba's `register_jitable` optimises and assembles each function together with all that it calls, so a solver ten
calls deep is compiled ten times. Here a function goes only as far as LLVM's intermediate code, and the kernel
that links it does the rest, once. jit.py does without this file on a numba that it has not been tested with.
"""

import functools
import operator
from collections.abc import Callable
from typing import Any

import numba
from numba.core import caching, codegen, compiler, registry
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

# Raises on import, while jit.py can still do without this file, if a name that is used below has gone.
operator.attrgetter("_guard_against_spurious_io_errors", "_load_overload")(caching.FunctionCache)
operator.attrgetter("_optimize_final_module", "_finalize_final_module")(codegen.JITCodeLibrary)
operator.attrgetter("compile_extra", "Flags.no_compile", "Flags.no_cpython_wrapper", "Flags.forceinline")(compiler)
operator.attrgetter("cpu_target")(registry)


def quick_dispatcher(loop: Callable[..., Any], cache: bool) -> Any:
    """A kernel that cannot allocate (`_nrt`), which spares it a reference count for every array that it passes on."""
    dispatcher = numba.njit(nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)(loop)
    if cache:
        dispatcher._cache = _QuickCache(loop)
    return dispatcher


class _QuickCache(caching.FunctionCache):  # type: ignore[misc]
    """Loads a kernel without first importing all that numba needs to compile one, which takes a third of a second."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


class _IntermediateCode(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def make_linkable(function: Callable[..., Any], always_inline: bool) -> None:
    """Calls must give every argument, by position."""

    @functools.cache
    def translated(argument_types: tuple[Any, ...]) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.error_model, flags.forceinline = "numpy", always_inline
        typing, target = registry.cpu_target.typing_context, registry.cpu_target.target_context
        library = _IntermediateCode(target.codegen(), function.__qualname__)
        return compiler.compile_extra(typing, target, function, argument_types, None, flags, {}, library)

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = staticmethod(function)

        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            return None if keywords else translated(tuple(map(numba.types.unliteral, arguments))).signature

    infer_global(function, numba.types.Function(Typing))

    @lower_builtin(function, numba.types.VarArg(numba.types.Any))  # type: ignore[untyped-decorator]
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result = translated(signature.args)
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, arguments)
