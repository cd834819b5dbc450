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
