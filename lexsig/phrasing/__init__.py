"""Phrases of any length: counting, ranking and merging them."""

__all__: list[str] = []
