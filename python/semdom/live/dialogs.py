"""A confirm or a prompt, shown as the view would show a dialog in the page."""

from __future__ import annotations

from playwright.async_api import Dialog

from semdom import _core
from semdom.errors import ActionError
from semdom.live.actions.steps import Step
from semdom.live.browser.tab import Tab
from semdom.live.options import NAVIGATIONS

_MOST_CHARS = 300


class DialogView:
    def __init__(self, dialog: Dialog, ids: _core.Registry) -> None:
        self.dialog = dialog
        self._field = ids.reserve() if dialog.type == "prompt" else None
        self._ok, self._cancel = ids.reserve(), ids.reserve()
        self._text = dialog.default_value
        self._message = _core.escape(dialog.message[:_MOST_CHARS])
        self._was_shown = False

    def view(self) -> str:
        self._was_shown = True
        field = f'[Textbox: "Answer", id={self._field}, value="{_core.escape(self._text[:_MOST_CHARS])}"]'
        lines = [
            f"**Modal:** a {self.dialog.type} dialog is open, and the page is blocked",
            f'[Text: "{self._message}"]',
            *([field] if self._field else []),
            f'[Button: "OK", id={self._ok}]',
            f'[Button: "Cancel", id={self._cancel}]',
        ]
        return "\n".join(lines) + "\n"

    async def answer(self, tab: Tab, step: Step) -> None:
        # A key that was meant for the page must not answer a dialog that opened unseen.
        key = (step.value or "").lower() if step.action == "press_key" and self._was_shown else None
        clicked = step.id if step.action == "click" else None
        if step.action == "type" and step.id == self._field:
            self._text = step.value or ""
        elif clicked == self._ok or key == "enter":
            await tab.answer_dialog(accept=True, text=self._text if self._field else None)
        elif clicked == self._cancel or key == "escape" or step.action in NAVIGATIONS:
            await tab.answer_dialog(accept=False)
        else:
            raise self.blocked_error()

    def blocked_error(self) -> ActionError:
        choices = f"click OK (id={self._ok}) or Cancel (id={self._cancel})"
        return ActionError(f'a dialog blocks the page: {choices} to answer "{self._message}"')
