"""What `semdom batch` prints while it runs, and when it ends."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semdom.cli.streams import tell

if TYPE_CHECKING:
    from semdom import BatchSummary
    from semdom.batch.settings import OutputKind

_SECONDS_BETWEEN_LINES = 10


class ProgressDisplay:
    """A bar on a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._done_before: int | None = None
        self._next_line = 2.0

    def show(self, now: BatchSummary) -> None:
        done, left = (
            (now.pages + now.failed + now.skipped, now.urls_left) if now.urls_left else (now.bytes_in, now.bytes_left)
        )
        if self._done_before is None:
            self._done_before = done
        if not sys.stderr.isatty() and now.seconds < self._next_line:
            return
        from tqdm import tqdm

        counts = f"{_count(now.pages, 'page')}, {now.new_pages / now.seconds:,.0f} pages/s, {now.failed:,} failed"
        shape: dict[str, Any] = {"total": max(done + left, 1), "initial": self._done_before}
        if sys.stderr.isatty():
            if self._bar is None:
                self._bar = tqdm(**shape, bar_format="{percentage:3.0f}%|{bar}| {remaining} left{postfix}", leave=False)
            self._bar.n, self._bar.total = done, shape["total"]
            self._bar.set_postfix_str(counts)
        else:
            self._next_line = now.seconds + _SECONDS_BETWEEN_LINES
            line = "{percentage:.0f}%, {remaining} left, " + counts
            tell(tqdm.format_meter(done, elapsed=now.seconds, bar_format=line, **shape))

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()


def summarise(summary: BatchSummary, out: str, output: OutputKind, row_noun: str | None) -> str:
    rate = f", {summary.new_pages / summary.seconds:,.0f} pages/s" if summary.new_pages else ""
    earlier = summary.pages - summary.new_pages
    lines = [
        f"Converted {_count(summary.pages, 'page')}"
        + (f" to {_count(summary.rows, row_noun)}" if row_noun else "")
        + (
            f" ({_count(summary.new_pages, 'page') if row_noun else f'{summary.new_pages:,}'} in this run)"
            if earlier
            else ""
        )
        + f" in {_duration(summary.seconds)}{rate}: {_size(summary.bytes_in)} in, {_size(summary.bytes_out)} out.",
        f"{summary.failed:,} failed" + (f": see {Path(out, 'errors')}" if summary.failed else "."),
    ]
    if summary.skipped:
        lines.append(
            f"{summary.skipped:,} skipped: records or files that are not pages, or that a --skip flag left out."
        )
    if summary.warned:
        where = "`semdom convert` on a page" if output == "files" else "`warnings` in a page's metadata"
        lines.append(f"{summary.warned:,} converted with a warning, such as an empty page: {where} says which.")
    return "\n".join(lines)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _size(size: float) -> str:
    for unit in ("B", "kB", "MB", "GB"):
        if size < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:,.1f} TB"


def _duration(seconds: float) -> str:
    if seconds < 59.5:
        return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes} min {seconds} s" if minutes < 60 else f"{minutes // 60:,} h {minutes % 60} min"
