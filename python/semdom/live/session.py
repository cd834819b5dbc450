"""The one session behind the library, `semdom mcp` and `semdom browse`."""

from __future__ import annotations

import asyncio
import inspect
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from playwright.async_api import Error
from playwright.async_api import Page as PlaywrightPage

from semdom import _core, addresses
from semdom.errors import ActionError, BrowserError, OptionError, SemdomError
from semdom.live import actions, invalid_fields, replies, snapshot_file
from semdom.live.actions import steps
from semdom.live.actions.steps import Step
from semdom.live.browser import screenshots, targets
from semdom.live.browser.controller import Controller, Interrupted
from semdom.live.browser.events import reason_of
from semdom.live.browser.screenshots import MOST_PAGE_PIXELS
from semdom.live.browser.targets import Observation
from semdom.live.dialogs import DialogView
from semdom.live.held_intent import HeldIntent
from semdom.live.invalid_fields import InvalidField
from semdom.live.options import NAVIGATIONS, Action, SessionOptions
from semdom.live.timeouts import within
from semdom.options import RenderOptions
from semdom.page import Page

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from semdom.live.options import SessionKeywords

T = TypeVar("T")

_IN_ANY_TAB = ("navigate", "wait", "switch_tab")
_LEAST_PIXELS = 100


class AsyncSession:
    """A browser for an agent. It starts on first use, and calls made at once take turns.

    Given a page of Playwright's async API, it works in that page and leaves it open.
    docs/agents.md lists the options.
    """

    def __init__(self, page: PlaywrightPage | None = None, **options: Unpack[SessionKeywords]) -> None:
        if page is not None and not inspect.iscoroutinefunction(getattr(page, "goto", None)):
            raise OptionError("AsyncSession wraps a page of playwright.async_api; Session wraps one of sync_api")
        self._controller = Controller(page, SessionOptions(**options))
        self._turn = asyncio.Lock()
        self._intent = HeldIntent()
        self._seen: Observation | None = None
        """The page as of the last reply, from which the next diff starts."""
        self._dialog_view: DialogView | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(
        self, url: str, *, intent: str | None = None, focus: int | None = None, max_tokens: int | None = None
    ) -> str:
        """Go to a URL, and return its view. The intent holds for the pages that actions then lead to."""
        focus = RenderOptions(intent=intent, focus=focus, max_tokens=max_tokens).focus or None
        url = self._controller.permissions.url_to_open(url)

        async def work() -> str:
            self._intent = HeldIntent(intent)
            # Ids end with their document, so a focus can only mean the page that is already open.
            if not (focus is not None and self._seen and self._seen.page.url == addresses.without_login(url)):
                await self._controller.navigate(url)
                await self._controller.settle()
            return await self._view(focus, max_tokens)

        return await self._reply(work, None, leaves_page=True)

    async def view(self, *, intent: str | None = None, focus: int | None = None, max_tokens: int | None = None) -> str:
        """Return the view of the page as it is now. With no intent the last one holds; `""` clears it."""
        focus = RenderOptions(intent=intent, focus=focus, max_tokens=max_tokens).focus or None

        async def work() -> str:
            self._intent = self._intent if intent is None else HeldIntent(intent)
            await self._controller.catch_up()
            return await self._view(focus, max_tokens, may_end_intent=intent is None)

        return await self._reply(work, None)

    async def act(
        self, action: Action, id: int | None = None, value: str | None = None, *, url: str | None = None
    ) -> str:
        """Do one action, and return what changed since the last reply, or the view of the page that it led to."""
        step = steps.checked(action, id, value, url)
        if action == "navigate":
            self._controller.permissions.url_to_open(step.value or "")
        has_begun = False

        async def work() -> str:
            nonlocal has_begun
            done = actions.Done()
            # After a dialog's answer, or in the tab that is left when this one closes, only the effects remain.
            if not has_begun:
                has_begun = True
                if self._seen and self._seen.tab is not self._controller.tab and action not in _IN_ANY_TAB:
                    raise ActionError(
                        "this is no longer the page last shown, so nothing was done: get the current view"
                    )
                done = await actions.perform(self._controller, step, self._seen)
            await self._controller.settle(done.frame)
            return await self._effects(step, done)

        async def answer(dialog_view: DialogView) -> None:
            nonlocal has_begun
            has_begun = action not in NAVIGATIONS
            await dialog_view.answer(self._controller.tab, step)

        return await self._reply(work, step.label, leaves_page=action == "navigate", answer=answer)

    async def screenshot(self, *, full_page: bool = False, max_pixels: int = MOST_PAGE_PIXELS) -> bytes:
        """Return a PNG of the window, or of the page from its top. It is scaled down to `max_pixels` a side."""
        if type(max_pixels) is not int or max_pixels < _LEAST_PIXELS:
            raise OptionError(f"max_pixels must be a whole number of at least {_LEAST_PIXELS}, not {max_pixels!r}")

        async def work() -> bytes:
            self._controller.check_url()
            return await screenshots.take(self._controller.tab, full_page=full_page, most_pixels=max_pixels)

        return await self._call(work, self._refuse)

    async def page(self) -> Page:
        """Return the page as it is now, with this session's ids, to render in any format."""
        return (await self._call(self._controller.observe, self._refuse)).page

    async def snapshot(self) -> str:
        """Return a capture to save, without secrets. `semdom.parse` reads it, and gives the same view and ids."""
        _, capture, page = await self._call(self._controller.observe, self._refuse)
        return snapshot_file.to_file(capture.json, _core.ids_to_save(page._core), self._controller.secrets)

    async def close(self) -> None:
        """End the browser that the session started, or let go of one that it did not."""
        async with self._turn:
            self._seen = self._dialog_view = None
            await self._controller.close()

    async def _view(self, focus: int | None, max_tokens: int | None, *, may_end_intent: bool = False) -> str:
        observation = await self._controller.observe()
        if focus is not None and _core.source_of(observation.page._core, focus) is None:
            raise targets.stale(focus)
        if self._seen and self._seen.capture.main_document != observation.capture.main_document and may_end_intent:
            self._intent.enter(observation.page)
        self._controller.tabs.note_list()
        reply = replies.view(self._head(None), observation.page, self._intent.text, focus, max_tokens)
        self._intent.remember_form(observation.page)
        self._seen = observation
        return reply

    async def _effects(self, step: Step, done: actions.Done) -> str:
        old, new = self._seen, await self._controller.observe()
        self._seen, changes = new, replies.changes(old, new)
        is_new = changes is None or changes.mostly_changed or (old is not None and old.page.url != new.page.url)
        # Under an intent, the page before was shown without its menus.
        shown_whole = None if self._intent.text else old
        if is_new and step.action != "switch_tab":
            self._intent.enter(new.page)
        self._intent.remember_form(new.page)
        # Without a form, only a button that changes nothing shows that the same errors still stand in the way.
        was_sent = step.action in ("click", "press_key") and (
            changes is None or (done.role == "button" and not changes)
        )
        invalid = await invalid_fields.to_report(old, new, was_sent=was_sent)
        head = self._head(step.label) + replies.invalid([self._masked(field) for field in invalid])
        has_moved = step.action == "drag" and changes and any(change.kind == "moved" for change in changes)
        if has_moved and (before := replies.place_of(new.page, step.id or 0)):
            head += f"**Dropped:** id={step.id} now follows {before}\n"
        return replies.effects(head, changes, shown_whole, new, self._intent.text)

    def _masked(self, field: InvalidField) -> InvalidField:
        """Before the error is clipped, which could leave half a password."""
        return field._replace(error=self._controller.secrets.mask(field.error))

    def _head(self, action: str | None) -> str:
        mask = self._controller.secrets.mask
        return replies.head(action, [(kind, mask(text)) for kind, text in self._controller.events.take_notes()])

    def _open_dialog(self) -> DialogView | None:
        dialog = self._controller.tab.dialog
        if dialog and not (self._dialog_view and self._dialog_view.dialog == dialog):
            self._dialog_view = DialogView(dialog, self._controller.ids)
        return self._dialog_view if dialog else None

    @staticmethod
    def _refuse(dialog_view: DialogView) -> Any:
        raise dialog_view.blocked_error()

    async def _reply(self, work: Callable[[], Coroutine[Any, Any, str]], action: str | None, **options: Any) -> str:
        reply = await self._call(work, lambda dialog_view: self._head(action) + dialog_view.view(), **options)
        return self._controller.secrets.mask(reply)

    async def _call(
        self,
        work: Callable[[], Coroutine[Any, Any, T]],
        if_blocked: Callable[[DialogView], T],
        *,
        leaves_page: bool = False,
        answer: Callable[[DialogView], Coroutine[Any, Any, None]] | None = None,
    ) -> T:
        """Run `work` in its turn, in a tab that works, and turn whatever goes wrong into one line."""
        controller = self._controller
        async with self._turn:
            try:
                with controller.in_call():
                    with suppress(Interrupted):
                        await controller.ready(to_navigate=leaves_page)
                    controller.tabs.turn_to_dialog()
                    if answer and (dialog_view := self._open_dialog()):
                        await answer(dialog_view)
                    elif leaves_page:
                        await controller.tab.answer_dialog(accept=False)
                    return await self._run(work, if_blocked)
            except Exception as error:
                # A browser that has died shows as any error at all, even as an element that cannot be found.
                if not await controller.is_alive():
                    failure: SemdomError = BrowserError("the browser was lost; the next call starts another")
                elif isinstance(error, SemdomError):
                    failure = error
                elif isinstance(error, Error):
                    failure = BrowserError(f"the browser failed: {reason_of(error)}")
                else:
                    raise
            raise type(failure)(controller.secrets.mask(f"{failure}{await self._pending_notes()}")) from None

    async def _run(self, work: Callable[[], Coroutine[Any, Any, T]], if_blocked: Callable[[DialogView], T]) -> T:
        while True:
            with suppress(Interrupted):
                return await self._controller.run(work())
            if failure := self._controller.tab.failure:
                if not await self._controller.return_from_closed_tab():
                    raise BrowserError(f"the page {failure}; the next call opens it again")
            elif dialog_view := self._open_dialog():
                if self._seen and self._seen.tab is not self._controller.tab:
                    self._seen = None
                return if_blocked(dialog_view)

    async def _pending_notes(self) -> str:
        """The notes that no reply will now carry, and the trace."""
        if self._controller.traces:
            with suppress(Error, SemdomError, TimeoutError):
                self._controller.events.note("Trace", str(await within(self._controller.traces.save(), 10)))
        notes = self._head(None).replace("**", "").splitlines()
        return f" ({'; '.join(notes)})" if notes else ""
