"""Whole jobs, from a source to a ranking. The commands are these with flags and printing."""

__all__: list[str] = []
