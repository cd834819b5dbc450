// The focus and the caret.
({
  focused() {
    let element = document.activeElement ?? document.documentElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element;
  },

  /** True if the element still has a caret of its own, false if it needs one, and null if it refuses the focus. */
  focus(element) {
    const hasFocus = () => element.getRootNode().activeElement === element || element.matches(":focus-within");
    const { anchorNode, anchorOffset, isCollapsed } = getSelection();
    const isSelectionInside = element.contains(anchorNode) && (anchorOffset > 0 || !isCollapsed);
    const hadCaret = (hasFocus() && document.hasFocus()) || element.selectionEnd > 0 || isSelectionInside;
    element.focus();
    return hasFocus() ? hadCaret : null;
  },

  /** What kind of field takes the keys, or null if none does. */
  describe(element) {
    const tag = element.localName, style = getComputedStyle(element), isRich = element.isContentEditable;
    if ((tag === "body" || tag === "html") && !isRich) return null;
    const isHidden = element.offsetWidth < 40 || style.opacity === "0" || element.parentElement?.offsetHeight < 4;
    const isMonospace = /mono|courier|consolas|menlo/i.test(style.fontFamily);
    const isEditor = Boolean(isRich || element.editContext || (tag === "textarea" && isHidden));
    return {
      tag,
      isSecret: tag === "input" && (element.type === "password" || /password/.test(element.autocomplete)),
      isCode: isMonospace && isEditor,
    };
  },

  isEditing() {
    return this.focused().matches(":read-write") && this.focused().offsetWidth > 8;
  },

  /** A date or colour input drops a value that it cannot read, without a word. */
  accepts: (input, value) => Object.assign(input.cloneNode(), { value }).value.toLowerCase() === value.toLowerCase(),

  /** The clipboard is the user's, so the event carries the text itself. True if the editor took it. */
  paste(editor, text) {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
    // One that handles the event either cancels it or keeps it to itself.
    let isPassedOn = false;
    addEventListener("paste", () => (isPassedOn = true), { once: true, signal: AbortSignal.timeout(0) });
    return !editor.dispatchEvent(event) || !isPassedOn;
  },
})
