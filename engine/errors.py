"""The exceptions that users are meant to see."""


class ElocuteError(Exception):
    """Input that cannot be used. The message is one line that names the cause."""


class NoVoiceError(ElocuteError):
    """The text has no recording, and the accent's synthetic voice must be installed to say it."""

    def __init__(self, message: str, accent: str) -> None:
        super().__init__(message)
        self.accent = accent
