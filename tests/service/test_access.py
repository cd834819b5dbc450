"""Who may use the service, and what it may reach. Every address here is one of the tests' own loopback servers."""

import socket

import pytest

from semdom.errors import OptionError
from semdom.fetching.guard import is_public
from semdom.service import server
from semdom.service.options import ServiceOptions
from serving import command, failure
from web import css, redirect, run

PAGE = {"html": "<p>Hello"}


def only_the_first(address):
    return str(address) == "127.0.0.1"


def test_loopback_is_refused_by_default_under_any_of_its_names(web, serve):
    client = serve(allow_private=False)
    for host in ("127.0.0.1", "localhost", "127.1", "2130706433", "[::ffff:127.0.0.1]"):
        status, message = failure(client.get(f"/{web.serve('<p>Inside', host=host)}"))
        assert (status, message.endswith("only under --allow-private")) == (403, True), message
    assert web.requests == []


def test_the_rule_holds_for_redirects_refreshes_and_stylesheets(web, second_web, serve):
    client, inside = serve(rule=only_the_first), second_web.serve("<p>Inside", host="127.0.0.2")
    assert failure(client.get(f"/{web.serve(redirect(inside), '/a')}"))[0] == 403
    assert failure(client.get(f"/{web.serve(f'<meta http-equiv=refresh content=0;{inside}>', '/b')}"))[0] == 403
    web.serve(css(f'@import "{inside}import.css";'), "/own.css")
    hrefs = (inside, "/own.css", web.serve(redirect(inside), "/moved.css"))
    page = "".join(f"<link rel=stylesheet href={href}>" for href in hrefs) + "<p>Outside"
    response = client.get(f"/{web.serve(page)}")
    assert "Outside" in response.text
    assert response.headers["X-Warning"].endswith("3 stylesheets did not load: 127.0.0.2 is not a public address")
    assert second_web.requests == []


def test_the_address_that_was_checked_is_the_one_connected_to(web, serve, monkeypatch):
    client, look_up, asked = serve(rule=only_the_first), socket.getaddrinfo, []

    def changing(host, *details, **keywords):
        if host in ("shifty.test", b"shifty.test"):
            asked.append(host)
            host = "127.0.0.1" if len(asked) == 1 else "127.0.0.2"
        return look_up(host, *details, **keywords)

    monkeypatch.setattr(socket, "getaddrinfo", changing)
    assert "First" in client.get(f"/{web.serve('<p>First', host='shifty.test')}").text
    assert failure(client.get(f"/{web.url('/again', 'shifty.test')}"))[0] == 403
    assert len(asked) == 2


def test_a_proxy_is_no_way_round_the_rule(web, serve, monkeypatch):
    monkeypatch.setenv("http_proxy", web.url(""))
    assert failure(serve(rule=is_public).get(f"/{web.url()}"))[0] == 403
    assert web.requests == []


def test_the_token_is_needed_in_a_header_or_the_path(web, serve):
    client, url = serve(token="s3/cret"), web.serve("<p>Hello")
    for path, headers in [("", {}), ("", {"Authorization": "Bearer wrong"}), ("/t/wrong", {}), ("/t/", {})]:
        for response in (
            client.get(f"{path}/{url}", headers=headers),
            client.post(f"{path}/explain", json=PAGE, headers=headers),
        ):
            assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert (client.post("/", json=PAGE).status_code, web.requests) == (401, [])
    assert "Hello" in client.get(f"/{url}", headers={"Authorization": "bearer s3/cret"}).text
    through_a_tunnel = client.get(f"/t/s3%2Fcret/{url}?a=1", headers={"Host": "reader.test"})
    assert f'source: "{url}?a=1"' in through_a_tunnel.text
    assert [client.get(path).status_code for path in ("/", "/health", "/openapi.json")] == [200] * 3


def test_other_sites_are_refused(serve):
    client = serve()
    own = str(client.base_url).rstrip("/")
    refused = [
        {"Origin": "https://other.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Referer": "http://other.test/page"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "rebound.test", "Origin": "http://rebound.test"},
        {"Host": "0.0.0.0:8000"},
    ]
    assert [client.post("/", json=PAGE, headers=headers).status_code for headers in refused] == [403] * len(refused)
    allowed = [{"Origin": own}, {"Sec-Fetch-Site": "none"}, {"Host": "localhost:8000"}, {"Host": "[::1]:8000"}]
    assert [client.post("/", json=PAGE, headers=headers).status_code for headers in allowed] == [200] * len(allowed)
    assert not any(name.startswith("access-control") for name in client.options("/", headers={"Origin": own}).headers)


def test_with_the_token_waived_a_domain_name_must_be_listed(serve):
    # The fixture listens on loopback, whatever the option says.
    client = serve(host="0.0.0.0", no_token=True, public_hosts="reader.test")
    hosts = {"192.0.2.1:8000": 200, "semdom:8000": 200, "Reader.test": 200, "rebound.test": 403}
    assert {host: client.post("/", json=PAGE, headers={"Host": host}).status_code for host in hosts} == hosts


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "reader.test"])
def test_a_host_beyond_loopback_needs_a_token_or_a_waiver(host):
    with pytest.raises(OptionError, match="give a --token, or waive it with --no-token"):
        server.check(ServiceOptions(host=host))
    server.check(ServiceOptions(host=host, token="word"))
    server.check(ServiceOptions(host=host, no_token=True))


def test_the_command_explains_why_it_cannot_start(web):
    taken = run("serve", "--port", web.server_port)
    assert (taken.returncode, taken.stderr) == (
        1,
        f"Error: cannot listen on 127.0.0.1 port {web.server_port}: Address already in use\n",
    )
    assert run("serve", "--token", "").returncode == 2


def test_the_log_has_no_token_login_or_query(web):
    import httpx2

    url = web.serve("<p>Hello")
    with command("--allow-private", "--access-log", env={"SEMDOM_TOKEN": "s3cret"}) as (process, service):
        assert httpx2.get(f"{service}/{url}").status_code == 401
        assert httpx2.get(f"{service}/t/s3cret/{url.replace('://', '://ada:word@')}?key=k").status_code == 200
        process.terminate()
        assert process.stderr.read().rsplit(" ", 2)[0] == f"200 GET {url}"


def test_the_service_takes_https_for_a_bare_host_and_checks_the_name_under_its_address_rule(secure_web, serve):
    secure_web.serve("<h1>Safe</h1>")
    client = serve(rule=lambda address: address.is_loopback)
    assert "# Safe" in client.get(f"/localhost:{secure_web.server_port}/").text
    status, message = failure(client.get(f"/127.0.0.1:{secure_web.server_port}/"))
    assert (status, "its certificate is not valid" in message) == (502, True)
