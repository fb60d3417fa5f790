"""The `lexsig` command."""

from lexsig.cli.app import main

__all__ = ["main"]
