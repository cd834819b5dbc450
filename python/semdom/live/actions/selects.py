"""Chooses an option: in a native select, or in a list that the page draws, as a person would."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from playwright.async_api import ElementHandle, JSHandle

from semdom import _core
from semdom.errors import ActionError
from semdom.live.actions import keyboard, mouse
from semdom.live.actions.aiming import aimed_at
from semdom.live.browser import scripts
from semdom.live.browser.controller import Controller
from semdom.live.browser.targets import Target

_MOST_LISTED = 15
_MOST_SCROLLS = 300


class NoSuchOption(ActionError):
    pass


async def select(controller: Controller, target: Target, value: str) -> None:
    if target.traits["tag"] == "select":
        wanted = value.splitlines() if target.traits["isMultiple"] else [value]
        indexes = [_option_index(target, target.traits["options"], one) for one in wanted]
        await target.element.select_option(index=indexes, timeout=target.timeout_ms)
        return
    if target.role == "cell":
        await _choose_in_cell(controller, target, value.strip())
        return
    if target.role not in ("combobox", "listbox") and not target.traits["opensList"]:
        raise ActionError(f"id={target.id} is not a list of options: click it instead")
    if target.traits["isDisabled"] or target.state.get("disabled"):
        raise ActionError(f"id={target.id} is disabled")
    first, *others = [label.strip() for label in value.splitlines() if label.strip()] or [""]
    if not first:
        raise ActionError(f"id={target.id} needs an option's label: to empty it, click its button for that")
    await _choose(controller, target, first)
    for label in others:
        # A choice can replace the elements that the select is drawn with.
        async with aimed_at(controller, await controller.observe(), "select", target.id, "keys") as again:
            await _choose(controller, again, label)


async def _choose(controller: Controller, target: Target, label: str) -> None:
    """In a list that takes several, a second click would take the choice back."""
    options = await target.pointed.evaluate_handle(scripts.OPTIONS, target.element)
    try:
        is_in_value = f", {label.casefold()}, " in f", {target.state.get('value', '')}, ".casefold()
        if not (is_in_value and await options.evaluate("(options, label) => options.showsAsChosen(label)", label)):
            await _DrawnList(controller, target, options).choose(label)
    finally:
        controller.events.spawn(options.dispose())


async def _choose_in_cell(controller: Controller, cell: Target, label: str) -> None:
    """A grid puts a select into the cell, or hangs a list from it, only while the cell is edited."""
    options = await cell.pointed.evaluate_handle(scripts.OPTIONS, cell.element)
    try:
        await mouse.click(controller, cell, click_count=2)
        await controller.pause(cell.frame)
        if native := await cell.element.query_selector("select"):
            try:
                index = _option_index(cell, await native.evaluate(scripts.NATIVE_OPTIONS), label)
                await native.select_option(index=index, timeout=cell.timeout_ms)
            finally:
                await native.evaluate("select => select.blur()")
                await native.dispose()
        else:
            await _DrawnList(controller, cell, options).choose(label)
    finally:
        controller.events.spawn(options.dispose())


def _option_index(target: Target, options: list[tuple[str, str, bool]], wanted: str) -> int:
    tests: list[Callable[[str, str], bool]] = [
        lambda label, _: label == wanted,
        lambda _, value: value == wanted,
        lambda label, _: label.casefold().split() == wanted.casefold().split(),
    ]
    for matches in tests:
        for index, (label, value, is_disabled) in enumerate(options):
            if matches(label, value):
                if is_disabled:
                    raise ActionError(f"that option of id={target.id} is disabled")
                return index
    raise _no_such_option(target, wanted, (label for label, _, _ in options))


def _no_such_option(target: Target, wanted: str, labels: Iterable[str]) -> NoSuchOption:
    # The view lists only the start of a long list, so the likeliest come first.
    likeliest = sorted(labels, key=lambda label: wanted.casefold()[:3] not in label.casefold())
    listed = ", ".join(f'"{_core.escape(label[:40])}"' for label in likeliest[:_MOST_LISTED])
    more = ", …" * (len(likeliest) > _MOST_LISTED)
    return NoSuchOption(
        f"id={target.id} has no such option: {f'it has {listed}{more}' if listed else 'it showed none'}"
    )


class _DrawnList:
    """One choice from a list that options.js watches."""

    def __init__(self, controller: Controller, target: Target, options: JSHandle) -> None:
        self._controller, self._target, self._options = controller, target, options

    async def choose(self, label: str) -> None:
        option = await self._find(label) or await self._open(label) or await self._search(label)
        if (option := option or await self._scroll(label)) is None:
            labels = await self._options.evaluate("options => options.labels()")
            await self._close()
            raise _no_such_option(self._target, label, map(str, labels))
        if await option.evaluate("option => option.closest('[aria-disabled=true], [disabled]') !== null"):
            await self._close()
            raise ActionError(f"that option of id={self._target.id} is disabled")
        await option.click(timeout=self._target.timeout_ms)
        await self._pause()
        await self._close()

    async def _find(self, label: str) -> ElementHandle | None:
        return (await self._options.evaluate_handle("(options, label) => options.find(label)", label)).as_element()

    async def _ask(self, question: str) -> bool:
        return bool(await self._options.evaluate(f"options => options.{question}()"))

    async def _pause(self) -> None:
        await self._controller.pause(self._target.frame)

    async def _open(self, label: str) -> ElementHandle | None:
        if self._target.role == "listbox" or await self._ask("isExpanded") or await self._ask("isUnderList"):
            return None
        # A list that does not say whether it is open may have been, so that the first click closed it.
        for _ in range(2 if await self._ask("isShown") else 1):
            await mouse.click(self._controller, self._target)
            await self._pause()
            if await self._ask("isShown"):
                break
        if not await self._ask("isShown") and not await self._ask("canSearch"):
            await self._controller.tab.page.keyboard.press("ArrowDown")
            await self._pause()
        return await self._find(label)

    async def _search(self, label: str) -> ElementHandle | None:
        """A search may go by other words than the label, so one that finds nothing is taken back."""
        if not await self._ask("canSearch"):
            return None
        keys = self._controller.tab.page.keyboard
        for words in dict.fromkeys([label.strip(), label.split()[0].rstrip(",")]):
            await keys.press("ControlOrMeta+a")
            await keyboard.write(self._controller, None, words)
            await self._pause()
            if option := await self._find(label):
                return option
        if await self._ask("hasTyped"):  # Or the key would take a chosen item back.
            await keys.press("ControlOrMeta+a")
            await keys.press("Backspace")
            await self._pause()
        return await self._find(label)

    async def _scroll(self, label: str) -> ElementHandle | None:
        """A virtual list holds only the options in view, and a lazy one loads more at its end."""
        for _ in range(_MOST_SCROLLS):
            if not await self._ask("scroll"):
                await self._pause()
                if option := await self._find(label):
                    return option
                if not await self._ask("scroll"):
                    break
            self._controller.allow_more_time()
            await self._target.frame.evaluate(scripts.NEXT_FRAMES)
            if await self._find(label):
                await self._pause()  # The list may draw its rows again.
                return await self._find(label)
        return None

    async def _close(self) -> None:
        """A list that takes several stays open, over the fields below it.

        Escape may close a dialog around the select too, so there it is pressed only in a list that says it is open.
        """
        if self._target.role == "listbox" or not await self._ask("isOpen"):
            return
        for close in (self._blur, self._escape) if await self._ask("canSearch") else (self._escape, self._blur):
            await close()
            await self._pause()
            if not await self._ask("isOpen"):
                break

    async def _blur(self) -> None:
        await self._ask("blur")

    async def _escape(self) -> None:
        if await self._ask("isExpanded") or not await self._ask("isInDialog"):
            await self._ask("focusIfNothingIs")
            await self._controller.tab.page.keyboard.press("Escape")
