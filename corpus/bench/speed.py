"""How fast is each job beside its peers, on one core, from bytes to a string? Also threads, start-up and memory."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import semdom
from corpus.bench.pages import arguments, cpu_seconds, whole_pages

Job = Callable[[bytes], object]
ROUNDS = 10
PAGES = Path(__file__).parent.parent / "pages"
OURS: dict[str, Job] = {
    "semdom, Markdown": partial(semdom.convert, format="markdown"),
    "semdom, view": semdom.convert,
    'semdom, "read content"': partial(semdom.convert, intent="read content", format="markdown"),
    'semdom, "find pricing"': partial(semdom.convert, intent="find pricing"),
    "semdom, a question in 500 tokens": partial(semdom.convert, intent="how do I return an item?", max_tokens=500),
}


def peers() -> dict[str, tuple[Job, int]]:
    """Each with its number of rounds: one is enough for those that take minutes."""
    import html_to_markdown
    import markdownify
    import trafilatura
    import turbohtml
    from resiliparse.extract.html2text import extract_plain_text

    def on_text(convert: Callable[[str], object]) -> Job:
        return lambda html: convert(html.decode(errors="replace"))

    return {
        "turbohtml, Markdown": (on_text(lambda text: turbohtml.parse(text).to_markdown()), ROUNDS),
        "Resiliparse, main content": (on_text(partial(extract_plain_text, main_content=True)), 3),
        "html-to-markdown": (on_text(html_to_markdown.convert), 1),
        "trafilatura, main content": (trafilatura.extract, 1),
        "markdownify": (on_text(markdownify.markdownify), 1),
    }


def print_table(sample: list[bytes], jobs: dict[str, tuple[Job, int]]) -> None:
    megabytes = sum(map(len, sample)) / 1e6
    print(f"{len(sample)} pages, {megabytes:.0f} MB\n| Job | ms a page | MB/s |\n| --- | --- | --- |")
    # The jobs take turns, so that a slow spell of the machine does not fall on one of them alone.
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for turn in range(max(rounds for _, rounds in jobs.values())):
        for name, (job, rounds) in jobs.items():
            if turn < rounds:
                times[name].append(cpu_seconds(job, sample, 1))
    for name, seconds in times.items():
        print(f"| {name} | {min(seconds) / len(sample) * 1e3:.2f} | {megabytes / min(seconds):.0f} |", flush=True)


def wall_seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def thread_gain(sample: list[bytes], job: Job) -> float:
    def run(threads: int) -> None:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda part: [job(html) for html in sample[part::threads] * 2], range(threads)))

    return statistics.median(wall_seconds(partial(run, 1)) / wall_seconds(partial(run, 2)) for _ in range(7))


def start_up_ms(*flags: str) -> float:
    """How much longer the command takes on a small page than Python takes to import click."""
    ours = [str(Path(sys.executable).with_name("semdom")), "convert", str(PAGES / "pricing.html"), *flags]
    runs = [partial(subprocess.check_output, command) for command in (ours, [sys.executable, "-c", "import click"])]
    return statistics.median(wall_seconds(runs[0]) - wall_seconds(runs[1]) for _ in range(30)) * 1e3


def peak_megabytes(statement: str, html: bytes) -> float:
    """The most memory that a new process holds while it runs `statement` on `html`. Linux only."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(html)
        file.flush()
        script = f"html = open({file.name!r}, 'rb').read(); {statement}; print(open('/proc/self/status').read())"
        status = subprocess.check_output([sys.executable, "-W", "ignore", "-c", script], text=True)
    return int(status.partition("VmHWM:")[2].split()[0]) / 1e3


def print_memory(sample: list[bytes]) -> None:
    dense = (PAGES / "article.html").read_bytes()
    for name, html in {"real pages": b"".join(sample), "dense markup": dense * (20_000_000 // len(dense) + 1)}.items():
        ours = peak_megabytes("import semdom; semdom.convert(html)", html[:20_000_000])
        theirs = peak_megabytes("from selectolax.lexbor import LexborHTMLParser as P; P(html)", html[:20_000_000])
        print(f"20 MB of {name}: {ours:.0f} MB to convert, {theirs:.0f} MB for selectolax to parse")


def print_growth(copies: int) -> None:
    """Ten times as many copies of the corpus, each with words of its own so that none is a twin of another."""
    bodies = "".join(path.read_text(encoding="utf-8") for path in sorted(PAGES.glob("*.html")))
    small, large = (
        "".join(bodies.replace("</", f" w{n}</") for n in range(count)).encode() for count in (copies, 10 * copies)
    )
    times, memories = [], []
    for format in ("semantic", "markdown", "text", "json"):
        for intent in (None, "read content", "find pricing", "login", "go to docs", "when does it open?"):
            job = partial(semdom.convert, format=format, intent=intent)
            turns = [(cpu_seconds(job, [small] * 10, 1), cpu_seconds(job, [large], 1)) for _ in range(3)]
            times.append(statistics.median(10 * whole / parts for parts, whole in turns))
            statement = f"import semdom; semdom.convert(html, format={format!r}, intent={intent!r})"
            memories.append(peak_megabytes(statement, large) / peak_megabytes(statement, small))
    print(
        f"{len(small) / 1e6:.1f} to {len(large) / 1e6:.1f} MB: {min(times):.1f} to {max(times):.1f} times the time "
        f"(median {statistics.median(times):.1f}), and at most {max(memories):.1f} times the memory"
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--no-peers", action="store_true", help="leave the other tools out of the table")
    args = parser.parse_args()
    sample = whole_pages(args.data)
    print_table(sample, {name: (job, ROUNDS) for name, job in OURS.items()} | ({} if args.no_peers else peers()))
    for name, job in OURS.items():
        print(f"two threads against one, {name}: {thread_gain(sample, job):.2f} times")
    print(f"start-up: {start_up_ms():.0f} ms, and {start_up_ms('--intent', 'find pricing'):.0f} ms with an intent")
    print(f"and {start_up_ms('--max-tokens', '500'):.0f} ms with --max-tokens")
    print_memory(sample)
    print_growth(3)
    print_growth(30)


if __name__ == "__main__":
    main()
