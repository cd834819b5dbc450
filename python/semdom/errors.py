"""What semdom raises and warns about. Each message is one line that names the cause."""


class SemdomError(Exception):
    """The base of every error that semdom raises."""


class InputError(SemdomError):
    """The source cannot be read, or is not a page."""


class LimitError(InputError):
    """The page is larger than `max_bytes`."""


class OptionError(SemdomError, ValueError):
    """An option has a value that cannot be used, such as an unknown encoding, a bad selector or an unknown id."""


class SemdomWarning(UserWarning):
    """The call worked, but probably not on what was meant."""
