"""The one exception that users are meant to see."""


class ElocuteError(Exception):
    """Input that cannot be used. The message is one line that names the cause."""
