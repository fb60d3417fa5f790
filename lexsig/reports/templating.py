"""Fill the templates beside this file."""

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Template


@functools.cache
def template(name: str) -> "Template":
    """Values are escaped in HTML. LaTeX has its own use for braces, so there the marks are `<< >>` and `<% %>`."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("lexsig.reports"),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    if name.endswith(".tex"):
        environment = environment.overlay("<%", "%>", "<<", ">>", "<#", "#>")
    return environment.get_template(name)
