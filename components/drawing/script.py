"""Write Python that reproduces what is on the page."""

from core import Settings


def script(imports: str, settings: Settings, *lines: str) -> str:
    values = {name: value for name, value in settings if value not in (None, ())}
    if "formula" in values:
        del values["coefficients"]
    arguments = [f"    {name}={value!r}," for name, value in values.items()]
    return "\n".join([imports, "", "settings = Settings(", *arguments, ")", *lines, ""])
