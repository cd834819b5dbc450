"""Loads `semdom serve` on loopback: its speed on real pages, 20,000 mixed requests, hanging fetches and SIGTERM.

    python -m corpus.bench.service DATA

It needs Linux, for the service's memory and processor time. The pages are posted, so nothing is fetched for them.
"""

import asyncio
import contextlib
import json
import os
import signal
import statistics
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

import semdom
from corpus.bench import pages as real

AT_ONCE = 16


class Service:
    def __init__(self):
        words = [sys.executable, "-m", "semdom", "serve", "--port", "0", "--allow-private"]
        direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self.process = subprocess.Popen(words, stderr=subprocess.PIPE, text=True, env=direct | {"SEMDOM_TOKEN": ""})
        self.port = int(self.process.stderr.readline().rpartition(":")[2])

    def megabytes(self):
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def processor_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @contextlib.asynccontextmanager
    async def connection(self):
        """A bare one, since an HTTP library would take as much of the machine as the service does."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            yield reader, writer
        finally:
            writer.transport.abort()

    async def ask_once(self, request):
        async with self.connection() as connection:
            return await ask(connection, request)


async def ask(connection, request):
    reader, writer = connection
    writer.write(request)
    head = await reader.readuntil(b"\r\n\r\n")
    length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
    return int(head[9:12]), await reader.readexactly(length)


def post(body, media_type="application/json"):
    head = f"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: {media_type}\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


def post_json(**fields):
    return post(json.dumps(fields).encode())


def get(url):
    return f"GET /{url} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


async def side_by_side(service, jobs, work):
    async def client():
        async with service.connection() as connection:
            for job in jobs:
                await work(connection, job)

    jobs = iter(jobs)
    await asyncio.gather(*(client() for _ in range(AT_ONCE)))


async def speed(service, pages, rounds):
    async def send(connection, request):
        assert (await ask(connection, request))[0] == 200

    bodies = {
        "JSON": [post_json(html=page.decode(errors="replace")) for page in pages],
        "form": [post(urlencode({"html": page}).encode(), "application/x-www-form-urlencoded") for page in pages],
        "text/html": [post(page, "text/html") for page in pages],
    }
    await side_by_side(service, bodies["JSON"][:50], send)
    for name, requests in bodies.items():
        figures = []
        for _ in range(rounds):
            start, own = time.perf_counter(), time.process_time()
            for page in pages:
                semdom.convert(page, intent="read content", format="markdown")
            middle, own, used = time.perf_counter(), time.process_time() - own, service.processor_seconds()
            await side_by_side(service, requests, send)
            loop, served = middle - start, time.perf_counter() - middle
            figures.append(
                (len(pages) / served, len(pages) / loop, loop / served, (service.processor_seconds() - used) / own)
            )
        rate, plain, share, cost = map(statistics.median, zip(*figures, strict=True))
        print(
            f"{name}: {rate:.0f} pages/s, {share:.2f} of a plain loop's {plain:.0f}, at {cost:.2f}x its processor time"
        )
        yield share >= 0.5


async def mixed(service, site, pages, count):
    wrong, sizes = [], []

    async def one(connection, number):
        mark = f"Page number {number}."
        if number % (count // 10) == 0:
            sizes.append(service.megabytes())
        if number % 10 == 0:
            async with service.connection() as (_, writer):
                whole = [post_json(html=mark * 500), get(f"{site}/hang/{number}")][number // 10 % 2]
                writer.write(whole[: len(whole) // 2] if number % 40 == 0 else whole)
                await asyncio.sleep(0.002)
            return
        if number % 10 == 1:
            bad = [post(b"{broken"), post_json(html=mark, select="a["), post_json(html=mark, rules="rules.toml")]
            request, status, mark = bad[number // 10 % 3], 400, "error"
        elif number % 10 in (2, 3):
            request, status = get(f"{site}/page/{number}"), 200
        elif number % 10 == 4:
            page = pages[number // 10 % len(pages)].decode(errors="replace")
            request, status = post_json(html=page, url=f"{site}/{number}/"), 200
            mark = f"/{number}/"
        else:
            request, status = post_json(html=f"<h1>{mark}</h1>" + "<p>Some words to fill it." * 50), 200
        answer = await ask(connection, request)
        if answer[0] != status or mark.encode() not in answer[1]:
            wrong.append((number, answer[0]))

    await side_by_side(service, range(count), one)
    sizes.append(service.megabytes())
    print(f"{count} mixed requests: {len(wrong)} wrong {wrong[:5]}; MB at each tenth: {list(map(round, sizes))}")
    return not wrong and max(sizes[-3:]) < 1.1 * max(sizes[3:6])


async def hanging(service, site, release):
    waiting = [asyncio.create_task(service.ask_once(get(f"{site}/hang/last/{number}"))) for number in range(50)]
    await asyncio.sleep(1)
    start = time.perf_counter()
    others = [(await service.ask_once(request))[0] for request in (post_json(html="<p>Hi"), get(f"{site}/page/last"))]
    print(f"While 50 fetches hang: a post and a fetch gave {others} in {1000 * (time.perf_counter() - start):.0f} ms")
    service.process.send_signal(signal.SIGTERM)
    await asyncio.sleep(1)
    release.set()
    finished = sum(status == 200 for status, _ in await asyncio.gather(*waiting))
    code = await asyncio.to_thread(service.process.wait)
    print(f"After SIGTERM: {finished} of 50 finished, exit code {code}, log {service.process.stderr.read()[-2000:]!r}")
    return others == [200, 200] and finished == 50 and code == 0


async def measure(service, pages, arguments):
    release = asyncio.Event()

    async def serve_site(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError, asyncio.IncompleteReadError):
            path = (await reader.readuntil(b"\r\n\r\n")).split()[1]
            if path.startswith(b"/hang"):
                await (release.wait() if b"last" in path else reader.read())
            page = b"<h1>Page number %s.</h1>" % path.rpartition(b"/")[2] + b"<p>Some words to fill it." * 200
            writer.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + page)

    async with await asyncio.start_server(serve_site, "127.0.0.1", 0) as server:
        site = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        met = [is_met async for is_met in speed(service, pages, arguments.rounds)]
        if arguments.requests:
            met.append(await mixed(service, site, pages, arguments.requests))
        return all([*met, await hanging(service, site, release)])


def main():
    parser = real.arguments(__doc__)
    parser.add_argument("--pages", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--requests", type=int, default=20_000, help="0 skips the mixed requests")
    arguments = parser.parse_args()
    pages = real.whole_pages(arguments.data)[: arguments.pages]
    print(f"{len(pages)} pages of {statistics.mean(map(len, pages)) / 1000:.0f} kB on average, {AT_ONCE} at once")
    service = Service()
    try:
        sys.exit(not asyncio.run(measure(service, pages, arguments)))
    finally:
        service.process.kill()


if __name__ == "__main__":
    main()
