"""Snapshots and MHTML that are damaged, hostile, or something else. No browser is needed."""

import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import semdom
from captures import Capture, archive, part
from semdom import _core

SECRET = "s3cret"


def snapshot(**columns):
    """`<html>Hello<input type=password><iframe></iframe>`, with any columns of its nodes replaced."""
    nodes = {
        "parentIndex": [-1, 0, 1, 1, 1],
        "nodeType": [9, 1, 3, 1, 1],
        "nodeName": [-1, 0, -1, 2, 6],
        "nodeValue": [-1, -1, 1, -1, -1],
        "backendNodeId": [1, 2, 3, 4, 5],
        "attributes": [[], [], [], [3, 4], []],
        "inputValue": {"index": [3], "value": [5]},
    }
    layout = {"nodeIndex": [0, 1, 2, 3], "styles": [[], [7], [7], [7]], "bounds": [[0, 0, 800, 600]] * 4}
    strings = ["HTML", "Hello", "INPUT", "type", "password", SECRET, "IFRAME", "block"]
    return {"documents": [{"frameId": 0, "nodes": nodes | columns, "layout": layout}], "strings": strings}


def with_layout(**columns):
    damaged = snapshot()
    damaged["documents"][0]["layout"] |= columns
    return damaged


def test_the_sample_is_sound():
    assert "Hello" in semdom.convert(snapshot() | {"semdom": 1, "computedStyles": ["display"]})


def test_nulls_and_whole_floats_are_read_as_other_clients_write_them():
    assert "Hello" in semdom.convert(snapshot(textValue=None, parentIndex=[-1.0, 0.0, 1.0, 1.0, 1.0]))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (json.dumps(snapshot())[:-9], "JSON is cut off"),
        (json.dumps(snapshot()).replace("]", ")", 1), "JSON is not valid at line 1"),
        ({"nodes": [{"nodeId": "1", "role": {"value": "RootWebArea"}}]}, "an accessibility tree"),
        ({"id": 1, "result": {"nodes": []}}, "an accessibility tree"),
        (f"```json\n{json.dumps(snapshot())}\n```", "JSON is not valid at line 1"),
        (repr(snapshot()), "JSON is not valid at line 1"),
        ({"log": {"entries": []}}, "a HAR file"),
        ({"id": 1, "error": {"code": -32601}}, "an error reply"),
        ({}, "some other JSON"),
        ('[{"url": "x"}]', "some other JSON"),
        ({"documents": snapshot()["documents"]}, "no strings"),
        ({"documents": [], "strings": []}, "no documents"),
        (snapshot() | {"semdom": 2}, "newer semdom"),
        (snapshot(nodeType=SECRET), "wrong type"),
        (snapshot(nodeName=[-1, 0, -1, 2, 99]), "nodeName holds the index 99, which is out of range"),
        (snapshot(nodeValue=[-2] * 5), "nodeValue holds the index -2"),
        (snapshot(isClickable={"index": [5]}), "isClickable holds the index 5"),
        (snapshot(parentIndex=[-1, 0, 1, 1, 9]), "parentIndex of node 4 is 9, which is out of range"),
        (snapshot(parentIndex=[-1, 3, 1, 1, 1]), "parents form a cycle"),
        (snapshot(parentIndex=[-1, 0, 1, 2, 1]), "parent of node 3 is not an element"),
        (snapshot(nodeType=[9, 1]), "unequal length: nodeType has 2"),
        (snapshot(inputValue={"index": [3], "value": []}), "unequal length: inputValue"),
        (snapshot(attributes=[[], [], [], [3], []]), "a name without a value"),
        (snapshot(contentDocumentIndex={"index": [4], "value": [0]}), "frames form a cycle"),
        (snapshot(contentDocumentIndex={"index": [4], "value": [1]}), "out of range for 1 documents"),
        (snapshot() | {"frames": [snapshot() | {"ownerFrameId": "HTML", "ownerBackendNodeId": 5}]}, "form a cycle"),
        (with_layout(nodeIndex=[0, 1, 2, 7]), "nodeIndex holds the index 7"),
        (with_layout(bounds=[[0, 0, 1, 1]]), "unequal length: layout.bounds"),
        (with_layout(bounds=[[0]] * 4), "four numbers"),
        (snapshot() | {"computedStyles": ["display", "color"]}, "computedStyles names 2 styles"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 70 else "",
)
def test_a_bad_snapshot_names_its_cause_and_no_password(source, cause):
    with pytest.raises(semdom.SemdomError, match=cause) as raised:
        semdom.convert(source)
    assert SECRET not in str(raised.value)


@given(st.data())
def test_any_changed_numbers_are_read_or_refused(data):
    damaged = snapshot(contentDocumentIndex={"index": [4], "value": [1]}, shadowRootType={"index": [2], "value": [0]})
    damaged["documents"] += snapshot()["documents"]
    damaged["computedStyles"] = ["display"]
    text = json.dumps(damaged)
    digits = [at for at, character in enumerate(text[: text.index('"strings"')]) if character.isdigit()]
    for at in data.draw(st.lists(st.sampled_from(digits), min_size=1, max_size=3)):
        text = text[:at] + data.draw(st.sampled_from("0123489")) + text[at + 1 :]
    try:
        assert semdom.convert(text).endswith("\n")
    except semdom.SemdomError as error:
        assert "\n" not in str(error)  # noqa: PT017


@given(st.text(st.sampled_from('\\"\\"a/\n\té€😀'), max_size=60), st.booleans())
def test_strings_are_read_as_json_has_them(text, ensure_ascii):
    sample = snapshot()
    sample["strings"][1] = f"({text})"
    sample["strings"].append(text)
    assert f'"({text})"' in _core.dump_tree(json.dumps(sample, ensure_ascii=ensure_ascii).encode())


@pytest.mark.parametrize("scale", [1, 1.5, 2, 3])
def test_a_box_one_pixel_high_hides_its_text_on_a_dense_screen_too(scale):
    capture = Capture()
    capture.text("Shown", capture.element("P"))
    flat = capture.element("P", 0, {"style": "height: 1px; overflow: hidden"})
    capture.text("Hidden", flat)
    capture.layout["bounds"][flat] = [0, 0, 800, scale]
    assert semdom.convert(capture.result(), format="text") == "Shown\n"


def chain(count, parents):
    nodes = {"parentIndex": [-1, *parents], "nodeType": [9] + [1, 3] * count}
    return nodes | {"nodeName": [-1] + [0, -1] * count, "nodeValue": [-1] + [-1, 1] * count}


def test_a_deep_snapshot_loses_no_text():
    parents = [parent for level in range(50_000) for parent in (max(0, 2 * level - 1), 2 * level + 1)]
    deep = {"documents": [{"nodes": chain(50_000, parents)}], "strings": ["DIV", "word"]}
    assert semdom.convert(deep, format="text").split() == ["word"] * 50_000


def test_shared_strings_count_towards_the_limit():
    parents = [parent for number in range(5000) for parent in (0, 2 * number + 1)]
    bomb = {"documents": [{"nodes": chain(5000, parents)}], "strings": ["P", "word " * 200_000]}
    with pytest.raises(semdom.SemdomError, match="larger than the limit"):
        semdom.convert(bomb)


def multipart(kind, boundary, inner):
    return part(f"--{boundary}\r\n{inner}\r\n--{boundary}--", kind=f"multipart/{kind}; boundary={boundary}")


@pytest.mark.parametrize(
    "page",
    [
        part("<p>caf=\r\n=C3=A9 1=2", "Content-Transfer-Encoding: Quoted-Printable"),
        part(base64.encodebytes("<p>café 1=2".encode()).decode(), "Content-Transfer-Encoding: base64"),
        part("<p>caf\x8e 1=2", "Content-Transfer-Encoding: binary", kind='text/html; charset="macintosh"'),
        multipart("alternative", "c", multipart("related", "d", part("<p>caf&eacute; 1=2"))),
        part("PHA+Yw==YWbDqSAxPTI=", "Content-Transfer-Encoding: base64 (in chunks)"),
        part("<p>caf\x8e 1=2", "X_Tool.v2: a", kind='text/html (page); name="a;charset=gbk"; charset = mac (old)'),
    ],
    ids=["quoted-printable", "base64", "binary", "nested", "padded twice", "comments and quotes"],
)
def test_mhtml_parts_are_decoded(page):
    picture = part("\x89PNG\0\0\0\1\2\3", kind="image/png")
    assert semdom.convert(archive(picture, page), format="text").strip() == "café 1=2"


@pytest.mark.parametrize("line_end", [b"\n", b"\r"])
def test_mhtml_survives_a_change_of_line_ends(line_end):
    source = archive(part("<p>caf=\r\n=C3=A9", "Content-Transfer-Encoding: quoted-printable"))
    assert semdom.convert(source.replace(b"\r\n", line_end), format="text").strip() == "café"


@pytest.mark.parametrize(
    ("href", "location"),
    [
        ("../s/a.css", "https://a.test/s/a.css"),
        ("../s/a.css", "s/a.css"),
        ("https://a.test/s/a b.css", "https://a.test/s/a b.css"),
        ("/caf&eacute;.css", "=?utf-8?Q?https://a.test/caf?=\r\n =?utf-8?B?w6kuY3Nz?="),
    ],
)
def test_mhtml_parts_are_found_by_their_location(href, location):
    page = part(f'<link rel=stylesheet href="{href}"><p class=a>Hidden<p>Shown', "Content-Location: b/page.html")
    sheet = part(".a { display: none }", f"Content-Location: {location}", kind="text/css")
    parsed = semdom.parse(archive(page, sheet, headers="Content-Location: https://a.test/\r\n"))
    assert (parsed.url, parsed.render(format="text")) == ("https://a.test/b/page.html", "Shown\n")


def test_an_mhtml_frame_is_found_whatever_its_fragment():
    source = archive(part("<iframe src=a.html#top></iframe>"), part("<p>Framed", "Content-Location: a.html"))
    assert semdom.convert(source, format="text") == "Framed\n"


def test_mhtml_frames_that_hold_each_other_are_read_once():
    frame = part("<p>inner</p><iframe src=cid:a></iframe><iframe src=cid:a></iframe>", "Content-ID: <a>")
    assert _core.dump_tree(archive(part("<iframe src=cid:a></iframe>"), frame)).count('"inner"') == 1


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (archive(part("<p>Hello"), end=""), "cut off"),
        (archive(part("p {}", kind="text/css")), "holds no HTML page"),
        (archive(part("?!", "Content-Transfer-Encoding: base64")), "not valid base64"),
        (archive(part("begin 644 a", "Content-Transfer-Encoding: x-uuencode")), "unknown Content-Transfer-Encoding"),
        (archive(multipart("related", "c", part("<p>Hello")).removesuffix("--c--")), "cut off"),
        (archive(part("<p>Hello")).replace(b"boundary", b"border"), "names no boundary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_mhtml_names_its_cause(source, cause):
    with pytest.raises(semdom.SemdomError, match=cause):
        semdom.convert(source)
