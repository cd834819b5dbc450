"""HTTPS, with a certificate authority of the tests' own."""

import pytest

import semdom
from web import css, redirect


def text(url):
    return semdom.fetch(url).render(format="text").strip()


def test_page_and_stylesheet_come_over_https_after_an_upgrade(web, secure_web):
    secure_web.serve(css("b { display: none }"), "/a.css")
    url = secure_web.serve("<link rel=stylesheet href=a.css><p>Safe <b>hidden</b>", host="localhost")
    assert text(web.serve(redirect(url))) == "Safe"


def test_an_unknown_authority_or_another_name_is_refused(secure_web, monkeypatch):
    with pytest.raises(semdom.FetchError, match=r"its certificate is not valid: IP address mismatch"):
        text(secure_web.serve("<p>Safe", host="127.0.0.1"))
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(semdom.FetchError, match="its certificate is not valid: unable to get local issuer"):
        text(secure_web.url(host="localhost"))
    assert secure_web.requests == []


def test_a_missing_bundle_is_named(web, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "/no/such.pem")
    with pytest.raises(semdom.OptionError, match=r"cannot read the certificates in /no/such\.pem"):
        text(web.serve("<p>Plain"))


def test_a_secure_page_loads_no_sheet_over_http(web, secure_web):
    url = secure_web.serve(f"<link rel=stylesheet href={web.serve(css('p{display:none}'))}><p>Shown", host="localhost")
    with pytest.warns(semdom.SemdomWarning, match="is not allowed"):
        assert text(url) == "Shown"
    assert web.requests == []
