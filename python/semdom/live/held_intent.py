"""The intent that holds from one reply to the next, and the end of one that was for a form."""

from __future__ import annotations

import re

from semdom import _core
from semdom.intent.policy import Policy
from semdom.page import Page

_Form = frozenset[tuple[str, str]]
"""The role and the name of each of its fields."""


class HeldIntent:
    def __init__(self, text: str | None = None) -> None:
        self.text = text
        self._form: _Form = frozenset()

    def remember_form(self, page: Page) -> None:
        """Called for each page that is shown."""
        if not self._form and (policy := self._form_policy()):
            self._form = _form_for(policy, page)

    def enter(self, page: Page) -> None:
        """Called for a new page. After a login, "login" would hide all that the login was for."""
        if policy := self._form_policy():
            present = {(role, _plain(name)) for _, role, name, _ in _core.controls_of(page._core)}
            if not (len(self._form & present) * 2 > len(self._form) if self._form else _form_for(policy, page)):
                self.text, self._form = None, frozenset()

    def _form_policy(self) -> Policy | None:
        policy = Policy.from_intent(self.text) if self.text and self.text.strip() else None
        return policy if policy and policy.task == "form" else None


def _form_for(policy: Policy, page: Page) -> _Form:
    """The fields that the intent names, or else all that its view shows, or else the buttons that it names."""
    shown = {int(id) for id in re.findall(r"\bid=(\d+)", page.render(intent=policy))}
    phrases = [_plain(phrase) for term in (*policy.terms, *policy.hints) for phrase in term]
    controls = [
        (role, _plain(name), is_field) for id, role, name, is_field in _core.controls_of(page._core) if id in shown
    ]
    named = [control for control in controls if any(phrase in control[1] for phrase in phrases)]
    fields = [control for control in named if control[2]] or [control for control in controls if control[2]]
    return frozenset((role, name) for role, name, _ in fields or named)


def _plain(name: str) -> str:
    """With a space at each end, so that one text is in another only as whole words."""
    return " ".join(["", *re.findall(r"[^\W_]+", name.casefold()), ""])
