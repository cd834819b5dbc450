"""GitHub tables, without the padding that would only cost tokens."""


def row(cells: str) -> str:
    """A row from cells that are separated by tabs."""
    return "|" + "".join([f" {cell} |" if cell else " |" for cell in cells.split("\t")])


def header(cells: str) -> str:
    return row(cells) + "\n|" + " --- |" * (cells.count("\t") + 1)
