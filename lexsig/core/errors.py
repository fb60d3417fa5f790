"""The error that bad counts raise."""


class CountError(ValueError):
    """Counts are missing, ambiguous, or cannot come from any table."""
