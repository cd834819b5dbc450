"""`semdom mcp`, through the SDK's own client."""

import asyncio
import base64
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from mcp import ClientSession, MCPError, StdioServerParameters
from mcp.client.stdio import stdio_client

from semdom import tokens
from web import all_end, descendants, id_of

SCHEMAS = Path(__file__).parents[1] / "mcp_tools.json"
LOGIN = """<title>Sign in</title><form onsubmit="location = '/home'; return false"><label>Email <input></label>
<label>Password <input type=password></label><button>Sign in</button></form>"""
HOME = "<title>Home</title><p id=count>0</p><button onclick='setTimeout(() => count.textContent++, 100)'>Add</button>"


@asynccontextmanager
async def connected(*flags):
    server = StdioServerParameters(command=sys.executable, args=["-m", "semdom", "mcp", *flags], env=dict(os.environ))
    async with stdio_client(server, sys.__stderr__) as streams, ClientSession(*streams) as client:
        await client.initialize()
        yield client


def run(coroutine):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


async def text(client, tool, *, fails=False, **arguments):
    result = await client.call_tool(tool, arguments)
    [part] = result.content
    assert (result.is_error, result.structured_content) == (fails, None), part.text
    return part.text


def test_a_job_from_login_to_exit(web):
    web.serve(HOME, "/home")
    others = descendants(os.getpid()).keys()

    async def job():
        async with connected() as client:
            view = await text(client, "get_semantic_view", url=web.serve(LOGIN), task_intent="login")
            assert "**Task:** login" in view

            def act(action, id, value=None):
                return text(client, "perform_action", action=action, id=id, value=value)

            assert '"12345"' in await act("type", str(id_of("Email", view)), 12345)
            assert "hunter2" not in await act("type", id_of("Password", view), "hunter2")
            home = await act("click", float(id_of("Sign in", view)))
            assert "# Home" in home

            at_once = await asyncio.gather(act("click", id_of("Add", home)), act("click", id_of("Add", home)))
            assert sorted(reply.splitlines()[-1] for reply in at_once) == ['[Text]: "0" → "1"', '[Text]: "1" → "2"']

            # A call that the client gives up is cancelled, and leaves the session to the next.
            with pytest.raises(MCPError, match="timed out"):
                await client.call_tool("perform_action", {"action": "wait", "value": "never shown"}, 0.3)
            assert "did not show" not in await asyncio.wait_for(act("hover", id_of("Add", home)), 20)

            focused = await text(client, "get_current_state", task_intent="", focus=id_of("Add", home), max_tokens=99)
            assert focused.endswith(f'## Semantic Map\n[…]\n[Button: "Add", id={id_of("Add", home)}]\n')
            # Some hosts fill every optional argument.
            assert "Add" in await text(client, "get_current_state", task_intent="", focus=0, max_tokens=0)
            assert "**Scrolled:**" in await text(client, "perform_action", action="scroll", id=0, value="", url="")
            [image] = (await client.call_tool("get_screenshot", {})).content
            assert (image.mime_type, base64.b64decode(image.data)[:4]) == ("image/png", b"\x89PNG")
            return descendants(os.getpid()).keys() - others

    assert all_end(run(job()))


def test_schemas_errors_and_a_killed_server(web):
    others = descendants(os.getpid()).keys()

    async def job():
        async with connected("--allowed-hosts", "shop.test") as client:
            tools = [tool.model_dump(by_alias=True, exclude_none=True) for tool in (await client.list_tools()).tools]
            assert tools == json.loads(SCHEMAS.read_text())
            assert tokens.count(json.dumps(tools, separators=(",", ":"))) <= 620
            for tool, arguments, message in [
                ("get_current_state", {}, "no page is open: open a URL first"),
                ("get_semantic_view", {}, "get_semantic_view needs url"),
                ("get_semantic_view", {"url": web.url()}, "not among the allowed hosts"),
                ("get_semantic_view", {"url": "shop.test", "max_tokens": -1}, "max_tokens must be between"),
                ("perform_action", {"action": "type", "id": "Password", "value": "x"}, "id must be of type integer"),
                ("perform_action", {"action": "click", "ref": 1}, "no argument 'ref': it takes action, id, value, url"),
                ("perform_action", {"action": "click", "id": 1.5}, "id must be of type integer"),
            ]:
                assert message in await text(client, tool, fails=True, **arguments)
            with pytest.raises(MCPError, match="unknown tool 'browse'") as refusal:
                await client.call_tool("browse", {})
            assert refusal.value.code == -32602
            await text(client, "get_semantic_view", url=web.serve(LOGIN, host="shop.test"))
            ours = {pid: command for pid, command in descendants(os.getpid()).items() if pid not in others}
            [server] = [pid for pid, command in ours.items() if "semdom mcp" in command]
            os.kill(server, signal.SIGKILL)
            assert all_end(ours)

    run(job())


def test_ctrl_c_ends_a_server_that_waits_for_input():
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "semdom", "mcp"], **pipes) as server:
        print(json.dumps(request), file=server.stdin, flush=True)
        assert json.loads(server.stdout.readline())["result"]["serverInfo"]["name"] == "semdom"
        server.send_signal(signal.SIGINT)
        assert server.wait(20) == -signal.SIGINT
