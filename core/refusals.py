"""How a bad value is refused."""


class SettingError(ValueError):
    """A refused value. `names` are the settings that could be changed to mend it."""

    def __init__(self, message: str, *names: str) -> None:
        super().__init__(message)
        self.names = names


def shorten(value: object) -> str:
    text = repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else f"{text[:57]}…"
