"""A session that attaches to the user's own browser does their tabs no harm."""

import asyncio
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

from semdom.live import AsyncSession
from semdom.live.browser import chromium
from web import CHROMIUM_ARGUMENTS, answer, eventually, id_of

# The user's tab does as the server says, since a second client of the protocol would itself handle its dialogs.
THEIRS = """<title>Theirs</title><script>
(async () => { for (;;) eval(await (await fetch("/next")).text()) })()</script>"""


def test_downloads_dialogs_and_requests_stay_the_users(web, tmp_path):
    downloads, profile, orders = tmp_path / "downloads", tmp_path / "profile", []
    (profile / "Default").mkdir(parents=True)
    (profile / "Default" / "Preferences").write_text(json.dumps({"download": {"default_directory": str(downloads)}}))
    web.serve(lambda handler: answer(orders.pop() if orders else "", delay=0.05)(handler), "/next")
    for name in ("theirs", "ours"):
        web.serve(answer(name, headers={"Content-Disposition": f"attachment; filename={name}.txt"}), f"/{name}")

    def was_asked(path):
        return any(asked == path for _, asked, _ in web.requests)

    async def use(port):
        async with AsyncSession(cdp_url=f"http://127.0.0.1:{port}", allowed_hosts=["shop.test"]) as session:
            outside = web.url("/outside", "other.test")
            page = f"<a href=/ours>Get</a> <a href={outside} target=_blank>Out</a>"
            view = await session.open(web.serve(page, "/shop", "shop.test"))
            orders.append("location = '/theirs'")
            assert await asyncio.to_thread(eventually, (downloads / "theirs.txt").exists)
            assert "**Download:** ours.txt, into the browser's" in await session.act("click", id_of("Get", view))
            assert "**Blocked:**" in await session.act("click", id_of("Out", view))
            orders.append("fetch('/asking').then(() => fetch(`/answered-${confirm('Send it?')}`))")
            assert await asyncio.to_thread(eventually, lambda: was_asked("/asking"))
            await session.act("wait", value="0.5")

    switches = ["--headless", "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={profile}"]
    command = [chromium.find(None, ""), *CHROMIUM_ARGUMENTS, *switches, web.serve(THEIRS, host="mail.test")]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
        try:
            assert eventually(lambda: was_asked("/next"))
            with ThreadPoolExecutor(1) as pool:
                pool.submit(asyncio.run, use((profile / "DevToolsActivePort").read_text().split()[0])).result()
            assert not eventually(lambda: was_asked("/answered-false"), 0.5)
        finally:
            browser.terminate()
    assert {path.name: path.read_text() for path in downloads.iterdir()} == {"theirs.txt": "theirs", "ours.txt": "ours"}
    assert not was_asked("/outside")
