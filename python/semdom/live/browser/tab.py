"""One tab, and all that it reports: dialogs, downloads, new tabs and its own end."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playwright.async_api import Dialog, Download, Error, FileChooser, Page, Response

from semdom.errors import BrowserError
from semdom.live.browser.events import Events, reason_of
from semdom.live.browser.frames import Frames
from semdom.live.browser.renderer import Renderer
from semdom.live.browser.settling import Settler
from semdom.live.outputs import Outputs

CLOSED = "was closed"
_NEW_TAB, _DOWNLOAD = "a new tab", "a download"


class Tab:
    frames: Frames
    """Set by `connect`."""

    def __init__(
        self, page: Page, events: Events, outputs: Outputs, *, is_ours: bool, is_attached: bool = False
    ) -> None:
        self.page, self.is_ours = page, is_ours
        self.is_attached = is_attached
        """Whether it is in the user's own profile, where the browser itself saves downloads."""
        self.number = 0
        self.title = ""
        """As it was last seen."""
        self.settler = Settler(page, events)
        self.dialog: Dialog | None = None
        """The confirm or prompt that blocks the page."""
        self.chooser: FileChooser | None = None
        self.popups: list[Tab] = []
        self.downloads = 0
        self.status = 0
        """Of the last response to a navigation."""
        self.is_unattended = False
        """Whether dialogs, downloads and new tabs are turned down, since nobody will hear of them."""
        self.failure: str | None = None
        """Why the tab cannot be used any more."""
        self._events, self._outputs = events, outputs
        self._listeners: list[tuple[Any, str, Callable[..., None]]] = [
            (page, "dialog", self._on_dialog),
            (page, "popup", self._on_popup),
            (page, "download", self._on_download),
            (page, "pageerror", self._on_script_error),
            (page, "crash", lambda _: self.fail("crashed")),
            (page, "close", lambda _: self.fail(CLOSED)),
            (page, "request", self.settler.on_request),
            (page, "requestfinished", self.settler.ended),
            (page, "requestfailed", self.settler.on_failure),
            (page, "framedetached", self.settler.on_frame_gone),
            (page.context, "response", self._on_response),
        ]
        for emitter, event, listener in self._listeners:
            emitter.on(event, listener)
        self.take_file_choosers(not self.is_the_users)

    @property
    def is_the_users(self) -> bool:
        """Whether the session only borrows it from a person, who may go on using it."""
        return self.is_attached and not self.is_ours

    @property
    def _is_left_alone(self) -> bool:
        return self.is_the_users and not self._events.is_in_call

    def take_file_choosers(self, is_wanted: bool) -> None:
        """While anything listens, the browser shows no chooser."""
        entry = (self.page, "filechooser", self._on_chooser)
        if is_wanted and entry not in self._listeners:
            self._listeners.append(entry)
            self.page.on("filechooser", self._on_chooser)
        elif not is_wanted and entry in self._listeners:
            self._listeners.remove(entry)
            self.page.remove_listener("filechooser", self._on_chooser)

    async def connect(self) -> None:
        if hasattr(self, "frames"):
            return
        main = Renderer(await self.page.context.new_cdp_session(self.page))
        main.cdp.on("Page.windowOpen", lambda _: self.settler.expect(_NEW_TAB))
        main.cdp.on("Page.frameNavigated", self._on_navigated)
        main.cdp.on("Page.javascriptDialogClosed", lambda _: setattr(self, "dialog", None))
        await main.connect()
        self._events.used_tabs.add(main.frame_id)
        if self.is_attached:
            main.cdp.on("Page.downloadWillBegin", self._on_browsers_download)
        self.frames = Frames(self.page, main, self._events)
        for event in ("framenavigated", "framedetached"):
            self._listeners.append((self.page, event, self.frames.forget))
            self.page.on(event, self.frames.forget)

    async def release(self) -> None:
        """Close the tab if the session opened it, or else leave it as it was found."""
        for emitter, event, listener in self._listeners:
            emitter.remove_listener(event, listener)
        self._listeners = []
        for popup in self.popups:
            await popup.release()
        with suppress(Error):
            if self.is_ours:
                await self.page.close()
                return
            if not self.is_the_users:
                await self.answer_dialog(accept=False)
            if hasattr(self, "frames"):
                await self.frames.detach()

    def fail(self, failure: str) -> None:
        self.failure = self.failure or failure
        self._events.interrupt()

    async def answer_dialog(self, *, accept: bool, text: str | None = None) -> None:
        dialog, self.dialog = self.dialog, None
        if dialog:
            with suppress(Error):  # In a headed browser, a person may have been quicker.
                await (dialog.accept(text) if accept else dialog.dismiss())

    def expect_download(self, known: int) -> None:
        """A navigation can end before the download that it became is announced."""
        if self.downloads == known:
            self.settler.expect(_DOWNLOAD)

    def _on_dialog(self, dialog: Dialog) -> None:
        if self.is_unattended:
            self._events.spawn(dialog.dismiss())
        elif dialog.type in ("confirm", "prompt") or self._is_left_alone:
            self.dialog = dialog
            self._events.interrupt()
        else:
            unsaved = ("Note", "the page warned of unsaved changes")
            self._events.note(*("Alert", dialog.message) if dialog.type == "alert" else unsaved)
            self._events.spawn(dialog.accept())

    def _on_navigated(self, event: dict[str, Any]) -> None:
        if "parentId" not in event["frame"]:
            self.chooser = None
            self.settler.on_new_document()

    def _on_popup(self, page: Page) -> None:
        if self.is_unattended:
            self._events.spawn(page.close())
        elif not self._is_left_alone:
            self.popups.append(
                Tab(page, self._events, self._outputs, is_ours=self.is_ours, is_attached=self.is_attached)
            )
        self.settler.ended(_NEW_TAB)

    def _on_script_error(self, error: Error) -> None:
        if not self._is_left_alone:
            message = error.message.partition("\n")[0]
            self._events.note("Script error", f"{error.name}: {message}" if error.name else message)

    def _on_chooser(self, chooser: FileChooser) -> None:
        self.chooser = chooser
        self._events.note("Note", "a file chooser opened: use type on the same id, with the file's path")

    def _on_response(self, response: Response) -> None:
        request = response.request
        if request.is_navigation_request():
            if self.settler.expects(request):
                if request.frame == self.page.main_frame:
                    self.status = response.status
                if response.headers.get("content-disposition", "").lower().startswith("attachment"):
                    self.settler.expect(_DOWNLOAD)
            elif self.settler.expects(_NEW_TAB):
                self.settler.note_http_error(response)  # A new tab is announced only after its first response.
        self.settler.on_response(response)

    def _on_browsers_download(self, event: dict[str, str]) -> None:
        self.downloads += 1
        self.settler.ended(_NEW_TAB)
        self.settler.ended(_DOWNLOAD)
        if not self._is_left_alone:
            self._events.note("Download", f"{event['suggestedFilename']}, into the browser's own folder for downloads")

    def _on_download(self, download: Download) -> None:
        if self.is_attached:
            return
        self.downloads += 1
        if not self.is_unattended:
            self.settler.expect(download)
        self.settler.ended(_NEW_TAB)
        self.settler.ended(_DOWNLOAD)
        self._events.spawn(download.cancel() if self.is_unattended else self._save(download))

    async def _save(self, download: Download) -> None:
        try:
            await download.path()
            path = self._outputs.new_file(download.suggested_filename)
            await download.save_as(path)
            self._events.note("Download", str(path))
        except (Error, BrowserError) as error:
            reason = reason_of(error) if isinstance(error, Error) else error
            self._events.note("Download failed", f"{download.suggested_filename}: {reason}")
        finally:
            self.settler.ended(download)
