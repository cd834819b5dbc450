"""Snapshots, MHTML and gzip built to exhaust memory, time or the stack. Each is read, or refused with its cause."""

import gzip
import json

import pytest

import semdom
from captures import Capture, archive, part
from confined import assert_survives

N = 20_000
END = "closing words"
TOO_LARGE = "larger than the limit"


def snapshot(fill):
    capture = Capture()
    capture.text(END, capture.element("P"))
    fill(capture)
    return json.dumps(capture.result())


def nested(name, attributes=None, **rare):
    def fill(capture):
        parent = 0
        for _ in range(N):
            parent = capture.element(name, parent, attributes, **rare)
            capture.text("x", parent)

    return lambda: snapshot(fill)


def frames_in_frames(capture):
    for number in range(1, N):
        capture.element("IFRAME", contentDocumentIndex=number)
        capture.open_document(str(number))


def shared(name, **attributes):
    return lambda: snapshot(lambda capture: [capture.element(name, 0, attributes) for _ in range(N)])


def long_frame_base(capture):
    capture.element("IFRAME", contentDocumentIndex=1)
    capture.open_document("G", base=f"https://a.test/{'x' * 100_000}/")
    for _ in range(N):
        capture.element("A", 0, {"href": "b"})


def with_page(*parts, body=""):
    return archive(part(f"<p>{END}</p>{body}", "Content-Location: https://a.test/"), *parts)


def frame(number, body):
    return part(body, f"Content-ID: <{number}>")


def sheet():
    return part("".join(f".a{n} p{{display:none}}" for n in range(N)), "Content-Location: a.css", kind="text/css")


def multiparts(count):
    opening = "".join(f"Content-Type: multipart/related; boundary={n}x\r\n\r\n--{n}x\r\n" for n in range(count))
    return opening + part("<p>x") + "".join(f"\r\n--{n}x--" for n in reversed(range(count)))


def spaces(megabytes):
    return gzip.compress(b" " * 1_000_000) * megabytes


# Each input, and the cause that it is refused for if it is.
CASES = {
    "nested listeners": (nested("DIV", isClickable=0), None),
    "nested shadow trees": (nested("X-Y", shadowRootType="open"), None),
    "nested dialogs": (nested("DIV", {"role": "dialog", "aria-modal": "true"}), None),
    "nested tables": (nested("TABLE"), None),
    "nested formulas": (nested("math"), None),
    "frames in frames": (lambda: snapshot(frames_in_frames), None),
    "one long class on every node": (shared("P", **{"class": "a " * 500_000}), TOO_LARGE),
    "one long name on every node": (shared("P" * 1_000_000), TOO_LARGE),
    "a frame with a long base": (lambda: snapshot(long_frame_base), TOO_LARGE),
    "a long frame id": (lambda: snapshot(lambda capture: capture.open_document("F" * N)), "frameId is longer"),
    "nested arrays": (lambda: '{"documents":' + "[" * 10 * N + "]" * 10 * N + ',"strings":[]}', "wrong type"),
    "nested saved ids": (lambda: '{"documents":[],"strings":[],"ids":{"a":' + "[" * 10 * N, "cut off"),
    "nested envelopes": (lambda: '{"result":' * N + "{}" + "}" * N, "some other JSON"),
    "a chain of parts": (
        lambda: with_page(*(frame(n, f"<iframe src=cid:{n + 1}>") for n in range(N)), body="<iframe src=cid:0>"),
        None,
    ),
    "one part in every frame": (lambda: with_page(frame(0, "x " * N), body="<iframe src=cid:0></iframe>" * N), None),
    "one sheet linked again and again": (lambda: with_page(sheet(), body="<link rel=stylesheet href=a.css>" * N), None),
    "one sheet under many addresses": (
        lambda: with_page(
            part(f"/*{' ' * 10_000_000}*/", "Content-Location: a.css", kind="text/css"),
            body="".join(f"<link rel=stylesheet href={n}/../a.css>" for n in range(300)),
        ),
        None,
    ),
    "nested multiparts": (lambda: with_page(multiparts(N)), "nested more than 8 levels"),
    "endless headers": (lambda: with_page(part("x", *["A: b"] * 10 * N, "C: d" + "\r\n e" * 10 * N)), None),
    "endless comments": (lambda: with_page(part("x", kind="text/html" + "(" * 50 * N)), None),
    "near boundaries and escapes": (
        lambda: with_page(part("\n--bb" * 10 * N + "= " * 50 * N, "Content-Transfer-Encoding: quoted-printable")),
        None,
    ),
    "10 GB of gzip": (lambda: spaces(10_000), TOO_LARGE),
    "10 GB of gzip in gzip": (lambda: gzip.compress(spaces(10_000), 1), TOO_LARGE),
    "empty members": (lambda: gzip.compress(b"") * 5 * N + gzip.compress(END.encode()), None),
    "four layers": (lambda: gzip.compress(gzip.compress(gzip.compress(spaces(1)))), "more than 3 layers"),
}


def check(case):
    build, cause = case
    source = build()
    if cause:
        with pytest.raises(semdom.SemdomError, match=cause):
            semdom.parse(source)
        return
    page = semdom.parse(source)
    for format in ("semantic", "markdown"):
        assert END in page.render(format=format)
    assert END in page.render(intent="find closing")


def test_each_is_read_or_refused():
    assert_survives(__name__)


def test_a_selector_through_endless_frames_stays_short():
    parts = (frame(n, f"<div><iframe src=cid:{n + 1}>") for n in range(5000))
    page = semdom.parse(with_page(*parts, frame(5000, "<button>Go"), body="<div><iframe src=cid:0>"))
    assert page.element(2).name == "Go"
    assert page.element(2).selector.count(">>>") < 512
