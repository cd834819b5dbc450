"""Pins what programs may rely on. A line may be added to public_surface.txt, but never changed or removed."""

import inspect
import os
from pathlib import Path

import click
import pytest

import semdom
import semdom.live
from semdom import options
from semdom.batch import datatrove
from semdom.cli import main
from semdom.live.options import SessionOptions

PINNED = Path(__file__).with_name("public_surface.txt")
# The classes that users make themselves. They get the others from a call.
CONSTRUCTED = (
    "Policy",
    "Session",
    "AsyncSession",
    "Semdom",
    "SemdomLoader",
    "SemdomReader",
    "SemdomSplitter",
    "SemdomTransformer",
)


def parameters(name, function):
    yield name
    for parameter in inspect.signature(function).parameters.values():
        if parameter.name not in ("self", "cls") and not parameter.name.startswith("_"):
            yield f"{name}({parameter.replace(annotation=parameter.empty)}) {parameter.kind.description}"


def library(module):
    for short in module.__all__:
        name, value = f"{module.__name__}.{short}", getattr(module, short)
        if inspect.isfunction(value):
            yield from parameters(name, value)
        elif inspect.isclass(value) and issubclass(value, Exception):
            yield from (f"{name} is a {base.__name__}" for base in value.__bases__)
        elif inspect.isclass(value):
            if short in CONSTRUCTED:
                yield from parameters(name, value)
            members = {key for kind in value.__mro__[:-1] if "semdom" in kind.__module__ for key in vars(kind)}
            members |= set(vars(semdom.diff("", "")) if value is semdom.Diff else getattr(value, "__annotations__", ()))
            for member in sorted(members):
                if not member.startswith("_"):
                    found = getattr(value, member, None)
                    yield from (
                        parameters(f"{name}.{member}", found) if inspect.isroutine(found) else [f"{name}.{member}"]
                    )
        else:
            yield name


def commands(name, command):
    for parameter in command.params:
        spellings = [*parameter.opts, *parameter.secondary_opts]
        yield from (f"{name} {flag}" for flag in spellings if flag.startswith("-"))
        yield from (f"{name} {spellings[-1]} {choice}" for choice in getattr(parameter.type, "choices", ()))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for subcommand in command.list_commands(context):
            yield f"{name} {subcommand}"
            yield from commands(f"{name} {subcommand}", command.get_command(context, subcommand))


def check(surface, pinned, may_add):
    lines = pinned.read_text(encoding="utf-8").splitlines()
    removed = [line for line in lines if line not in surface]
    assert removed == [], "programs rely on these, and UPDATE_CORPUS does not remove them"
    if may_add:
        pinned.write_text("\n".join(surface) + "\n", encoding="utf-8")
    else:
        assert [line for line in surface if line not in lines] == [], "if these are meant, set UPDATE_CORPUS=1"


def test_the_public_surface_is_as_pinned():
    from semdom.integrations import langchain, llama_index  # Slow, so not while the tests are collected.

    stages = {"parse": options.ParseOptions, "render": options.RenderOptions, "session": SessionOptions}
    keywords = [
        f"{stage} option {name}={o.default!r}" for stage in stages for name, o in stages[stage].declared.items()
    ]
    surface = [
        *library(semdom),
        *library(semdom.live),
        *library(datatrove),
        *library(langchain),
        *library(llama_index),
        *keywords,
        *commands("semdom", main),
    ]
    check(surface, PINNED, may_add=bool(os.environ.get("UPDATE_CORPUS")))


def test_an_update_adds_lines_and_refuses_to_remove_one(tmp_path):
    pinned = tmp_path / "surface.txt"
    pinned.write_text("a\nb\n")
    with pytest.raises(AssertionError, match="does not remove"):
        check(["a", "c"], pinned, may_add=True)
    with pytest.raises(AssertionError, match="set UPDATE_CORPUS"):
        check(["a", "b", "c"], pinned, may_add=False)
    assert pinned.read_text() == "a\nb\n"
    check(["a", "b", "c"], pinned, may_add=True)
    assert pinned.read_text() == "a\nb\nc\n"
