"""Let commands share groups of options. A parameter annotated with a `Group` becomes all of its options."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer


class Group:
    """Options that go together. By default they are the fields of a dataclass."""

    @classmethod
    def parameters(cls) -> list[inspect.Parameter]:
        return list(inspect.signature(cls).parameters.values())

    @property
    def options(self) -> dict[str, Any]:
        """Those that were given, as Python's keywords. The rest keep the function's own defaults."""
        return given(**vars(self))


def given(**options: Any) -> dict[str, Any]:
    """The options that are not None."""
    return {name: value for name, value in options.items() if value is not None}


def flag(name: str) -> str:
    """How the command line spells a keyword."""
    return "--" + name.rstrip("_").replace("_", "-")


def option(name: str, value_type: Any, *flags: str, **settings: Any) -> inspect.Parameter:
    """An option that is None unless it is given."""
    annotation = Annotated[value_type | None, typer.Option(*flags, show_default=False, **settings)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command with a flat signature, as typer reads it. Its own options hide a group's of the same name."""
    own = dict(inspect.signature(command).parameters)
    groups = {name: own.pop(name).annotation for name in list(own) if _is_group(own[name].annotation)}
    members = {name: [p for p in group.parameters() if p.name not in own] for name, group in groups.items()}

    @functools.wraps(command)
    def run(**values: Any) -> None:
        built = {name: groups[name](**{p.name: values.pop(p.name) for p in members[name]}) for name in groups}
        command(**values, **built)

    flat = [*own.values(), *(parameter for group in members.values() for parameter in group)]
    run.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run


def _is_group(annotation: object) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Group)
