"""What semdom raises and warns about. Each message is one line that names the cause."""


class SemdomError(Exception):
    """The base of every error that semdom raises."""


class InputError(SemdomError):
    """The source cannot be read, or is not a page."""


class LimitError(InputError):
    """The page is larger than `max_bytes`."""


class FetchError(InputError):
    """A URL cannot be loaded: no connection, no answer in time, or an HTTP error."""


class BrowserError(SemdomError):
    """The browser is missing, does not start, or has failed."""


class ActionError(SemdomError):
    """An action cannot be done on the page as it is, such as on an id that is stale, covered or disabled."""


class OptionError(SemdomError, ValueError):
    """An option has a value that cannot be used, such as an unknown encoding, a bad selector or an unknown id."""


class SemdomWarning(UserWarning):
    """The call worked, but probably not on what was meant."""


def checked_text(name: str, value: object) -> str:
    """An option's value, provided that it is a string that the core can take."""
    if not isinstance(value, str):
        raise OptionError(f"{name} must be a string, not {type(value).__name__}")
    if not value.isascii() and any("\ud800" <= char <= "\udfff" for char in value):
        raise OptionError(f"{name} is not valid Unicode: {value!a}")
    return value
