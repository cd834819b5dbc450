"""GitHub tables, without the padding that would only cost tokens."""


def rows(cells: str) -> str:
    """A row for each line, whose cells are separated by tabs."""
    table = "| {} |".format(cells.replace("\t", " | ").replace("\n", " |\n| "))
    # An empty cell has one space. Neighbours share a bar, so one pass reaches only every other.
    return table.replace("|  |", "| |").replace("|  |", "| |")


def header(cells: str) -> str:
    return rows(cells) + "\n|" + " --- |" * (cells.count("\t") + 1)
