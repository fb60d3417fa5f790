"""A pytest plugin that gives lexsig the 32-bit default integer of numpy 1 on Windows: pytest -p tests.windows"""

import sys

import numpy as np

# Each makes the default integer from Python's integers, Booleans, or narrower integers.
_MAKERS = ("arange", "array", "asarray", "full", "cumsum", "append", "concatenate", "repeat", "tile", "where")


def _holds_int64(value):
    if isinstance(value, list | tuple):
        return any(map(_holds_int64, value))
    is_python = value is None or isinstance(value, bool | int | range | str | type)
    return not is_python and np.asanyarray(value).dtype not in (bool, np.int8, np.int16, np.int32)


def _narrowing(name, make):
    def made(*arguments, **keywords):
        result = make(*arguments, **keywords)
        is_ours = sys._getframe(1).f_globals["__name__"].startswith("lexsig")
        if not (is_ours and isinstance(result, np.ndarray) and result.dtype == np.int64):
            return result
        is_stated = {"dtype", "out"} & set(keywords) or any(isinstance(given, type | np.dtype) for given in arguments)
        values = {"full": arguments[1:], "repeat": arguments[:1], "tile": arguments[:1]}.get(name, arguments)
        fits = not result.size or np.abs(result).max() < 2**31
        return result.astype(np.int32) if fits and not is_stated and not _holds_int64(values) else result

    return made


for _name in _MAKERS:
    setattr(np, _name, _narrowing(_name, getattr(np, _name)))
