"""Modern CSS, as Tailwind 4 and others write it, against what Chromium paints."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semdom
from browser import chromium, tab  # noqa: F401

BASE = """
:root{--spacing:.25rem;--zero:0px;--all:100%;--white:oklch(100% 0 0)} body{background:#fff}
@property --x{syntax:"*";inherits:false;initial-value:0} @property --y{syntax:"*";inherits:false;initial-value:0}
@keyframes appear{from{opacity:0}to{opacity:1;visibility:visible;scale:1}} @keyframes tint{to{color:red}}
"""
FLAT = "height:0;overflow:hidden"
DRAWER = "position:fixed;top:0;width:300px"

HIDES = [
    "height:calc(var(--spacing)*0);padding:calc(var(--spacing)*0);overflow:hidden",
    "max-block-size:min(0px,50vh);overflow:clip",
    "inline-size:clamp(0px,-5vw,9px);contain:paint",
    "height:0dvh;overflow-x:auto",
    "font-size:calc(1px - 1px)",
    "opacity:calc(1 - 1)",
    "filter:blur(1px) opacity(0)",
    "--x:0%;--y:0%;scale:var(--x)var(--y);transform:rotate(1deg)",
    "--x:0;transform:translate(calc(1px + 2px),0) scaleX(var(--x))",
    f"{DRAWER};left:0;--x:calc(var(--all)*-1);translate:var(--x)var(--y)",
    f"{DRAWER};right:0;translate:calc(100% + 8px)",
    "position:absolute;inset-inline-start:calc(9999px*-1)",
    "position:absolute;inset-block:-200dvh auto",
    "margin-inline:-9999px 9999px",
    "translate:-9999px",
    "clip-path:inset(50% round 4px) border-box",
    "clip-path:polygon(0 0,100% 0,100% 0,0 0)",
    "clip-path:xywh(0 0 0 100%)",
    "color:var(--white)",
    "color:oklch(.7 .1 150);background:oklch(70% .1 150deg)",
    "color:color-mix(in oklab,red 0%,transparent)",
    "position:absolute;opacity:0;animation:tint 1ms forwards",
    "position:absolute;opacity:0;animation:appear 1ms",
    "all:unset;display:none",
    "@supports (display:grid) and (not (-webkit-hyphens:none)){display:none}",
    "@supports selector(:has(a)){display:none}",
    "@media (40rem<=width<calc(100rem + 1px)){display:none}",
    "display:none;@media (min-height:200svh){display:block}",
    "display:none;@media (-ms-high-contrast:none){display:block}",
]
SHOWS = [
    f"{FLAT};padding-block:0 56%",
    f"{FLAT};min-block-size:50lvh",
    f"{FLAT};min-height:max(2lh,10%)",
    f"{FLAT};display:contents",
    "height:0;overflow-x:clip",
    "max-height:min(0px,50%);overflow:hidden",
    "font-size:calc(1% + .87vw)",
    "height:calc(var(--spacing)*8);overflow:hidden",
    "height:var(--absent);overflow:hidden",
    "font-size:clamp(1rem,.1vw,2rem)",
    f"{DRAWER};left:50%;translate:-100%",
    f"{DRAWER};left:100%;transform:translateX(-100%)",
    f"{DRAWER};left:0;--y:9px;translate:var(--x)var(--y)",
    "color:#fff;background:CanvasText",
    "color:#fff;background:color-mix(in srgb,red,blue)",
    "color-scheme:dark;color:#fff;background:light-dark(#fff,#000)",
    "display:none;&:read-only{display:block}",
    "color:oklch(.5 .2 20)",
    "position:absolute;opacity:0;animation:1ms ease-in both appear",
    "visibility:hidden;scale:0;animation-name:appear;animation-duration:1ms;animation-fill-mode:forwards",
    "display:none;all:revert",
    "opacity:0;all:initial",
    "display:none;display:flex inline",
    "@supports (-webkit-hyphens:none){display:none}",
    "@supports (made-up:1){display:none}",
    "@container (min-width:400px){display:none}",
    "display:none;@media (min-height:50dvh){display:block}",
    "transition:opacity 1ms;@starting-style{opacity:0}",
]

# Whether the element's text would put any ink in the window. Its colour is compared on a canvas.
IS_PAINTED = """async body => {
  document.body.innerHTML = body;
  document.getAnimations().forEach(animation => animation.finish());
  const element = document.querySelector("b"), style = getComputedStyle(element);
  if (!element.checkVisibility({opacityProperty: true, visibilityProperty: true})) return false;
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  const paint = color => {
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
    return String(context.getImageData(0, 0, 1, 1).data);
  };
  let behind = paint("white");
  for (const box of document.querySelectorAll("div:has(b)")) {
    behind = paint(getComputedStyle(box).backgroundColor);
    if (getComputedStyle(box).filter.includes("opacity(0)")) return false;
  }
  const {x, y, width, height} = element.getBoundingClientRect();
  const isHit = share => document.elementsFromPoint(x + width * share, y + height * share).includes(element);
  return paint(style.color) !== behind && width >= 2 && [0.1, 0.5, 0.9].some(isHit);
}"""


def page(css, body="<div class=o><div class=a><b>Badger</b></div></div>"):
    return f"<style>{BASE}{css}</style><p>Always here</p>{body}"


def is_printed(body):
    return "Badger" in semdom.convert(f"<!doctype html><body>{body}", format="text")


@pytest.fixture(scope="module")
def is_painted(tab):  # noqa: F811
    tab.open("<!doctype html><body>")
    return lambda body: tab.page.evaluate(IS_PAINTED, body)


RULES = {
    ".o{display:grid;grid-template-rows:0fr}.a{overflow:hidden}": False,
    ".o{display:grid;grid-template-rows:minmax(0,0fr);overflow:hidden}.a{min-height:0}": False,
    ".o{display:grid;grid-template-rows:0fr}": True,
    ".o{display:grid;grid-template-rows:0fr}.a{overflow:hidden;height:2em}": True,
    ".o{display:grid;grid-template-rows:auto 0fr}.a{overflow:hidden}": True,
    ".o{--v:1}.a{display:none}@container style(--v:1){.a{display:block}}": True,
    ".o{container-type:inline-size;width:200px}.a{display:none}@container (width<300px){.a{display:block}}": True,
    ".o{--x:-100%}.a{position:fixed;left:0;translate:var(--x)var(--y)}": True,
    ".o{--b:block;--a:var(--b)}.a{--b:none;display:var(--a)}": True,
    ".o{--b:block}.a{--a:var(--b);--b:none;display:var(--a)}": False,
    "@scope (.o){:scope>.a{display:block}}.a{display:none}": True,
    "@scope (.o){.a{display:block}}.a{display:none}": True,
    "@scope (.o){div{display:block}}.a{display:none}": False,
    "@scope (.o) to (.a){b{display:none}}": True,
    "@scope (.o) to (b){.a{display:none}}": False,
    ".a,.a::-moz-range-thumb{display:none}": True,
}
CASES = RULES | {f".a{{{style}}}": style in SHOWS for style in HIDES + SHOWS}


@pytest.mark.parametrize("css", CASES)
def test_what_is_printed(css):
    assert is_printed(page(css)) == CASES[css]


def test_chromium_paints_the_same(is_painted):
    assert [css for css, shows in CASES.items() if is_painted(page(css)) != shows] == []


def lengths(*plain):
    """The same lengths, written in the ways that a sheet may write them."""
    forms = ["calc({} * 1)", "calc(({}) + 0px)", "min({0},{0})", "clamp({0},{0},{0})", "var(--absent,{})"]
    wrap = st.sampled_from(forms)
    return st.recursive(st.sampled_from(plain), lambda inner: st.builds(str.format, wrap, inner), max_leaves=2)


def declaration(properties, values):
    return st.builds("{}:{}".format, st.sampled_from(properties.split()), values)


def one_of(values):
    return st.sampled_from(values.split(","))


sizes = lengths("0px", "0svh", "var(--zero)", "calc(var(--spacing)*0)", "calc(var(--spacing)*20)", "9lh", "30dvh")
declarations = st.one_of(
    declaration("height block-size max-height max-block-size", sizes).map("{};overflow:hidden".format),
    declaration("min-height min-block-size padding-block-end font-size", lengths("0px", "3rem", "5dvh")),
    declaration("left inset-inline-start inset-block-start", lengths("0px", "-999rem")).map(
        "position:relative;{}".format
    ),
    declaration("scale opacity", one_of("0,1,0%,calc(2 - 1),var(--x)")),
    declaration("--x", one_of("0,1")),
    declaration("overflow overflow-y", one_of("visible,clip,auto")),
    declaration("display", one_of("none,block,flow-root,revert")),
    declaration("clip-path", one_of("none,inset(50%),inset(0),circle(0)")),
    declaration("color", one_of("oklch(1 0 0),oklab(.3 0 0),rgb(0 0 0/0),CanvasText")),
    st.just("all:revert"),
)
blocks = st.lists(declarations, min_size=1, max_size=2).map(";".join)
KNOWN = ["@layer u", "@layer v", "@media (width>=48rem)", "@media (width<40dvw)", "@supports (scale:1)", "@scope (.o)"]
UNKNOWN = ["@container (width>9px)", "@container style(--x:0)", "@supports (made-up:1)", "@supports not (made-up:1)"]
SELECTORS = [".a", ":where(.a)", ":is(.a,#z)", ".o>.a", "div:has(>b)"]


def sheets(conditions):
    rules = st.builds("{}{{{}}}".format, st.sampled_from(SELECTORS), blocks)
    grouped = st.builds("{}{{{}}}".format, st.sampled_from(conditions), rules)
    return st.lists(rules | grouped, min_size=1, max_size=3).map("".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(sheets(KNOWN))
def test_generated_sheets_agree_with_chromium(is_painted, css):
    printed, painted = is_printed(page(css)), is_painted(page(css))
    # Content that is transparent and has a transform is taken to fade in.
    assert printed == painted or (printed and re.search("opacity.*scale:|scale:.*opacity", css))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(sheets(UNKNOWN))
def test_a_condition_that_is_not_understood_loses_no_text(is_painted, css):
    assert is_printed(page(css)) or not is_painted(page(css))
