// Watches the options of a select that the page draws. They need have no role: an option is a text that shows once the
// select is opened, or that is in the list which it names or which hangs from its edge.
(pointed, field) => {
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
  const lineage = (node) => (node ? [node, ...lineage(parentOf(node))] : []);
  const plain = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const floats = (node) => /absolute|fixed/.test(getComputedStyle(node).position);
  const ROLES = "[role=option], [role=treeitem], [role^=menuitem]";
  const select = lineage(pointed).find((node) => lineage(field).includes(node)) ?? pointed;
  const around = lineage(select).slice(0, 4);
  const parts = () => [...around, ...select.querySelectorAll("[aria-expanded], [aria-controls], [aria-owns]")];

  function* texts(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode());)
      if (node.shadowRoot) yield* texts(node.shadowRoot);
      else if (node.nodeType === Node.TEXT_NODE && node.data.trim()) yield node;
  }

  function shownTexts() {
    const known = new Map();
    const isThin = (node) => Math.min(node.offsetWidth ?? 9, node.offsetHeight ?? 9) < 4;
    const clips = (node) => {
      if (node.matches("html, body")) return false;
      const { overflow, clip, clipPath, position, left } = getComputedStyle(node);
      const isCutOut = clip.startsWith("rect(0px, 0px, 0px") || /inset\((50|100)%/.test(clipPath);
      return (
        isCutOut || (overflow !== "visible" && isThin(node)) || (position !== "static" && parseFloat(left) < -5000)
      );
    };
    const isClipped = (node) => {
      if (node && !known.has(node)) known.set(node, clips(node) || isClipped(parentOf(node)));
      return known.get(node) ?? false;
    };
    const boxOf = (node) => (node && getComputedStyle(node).display === "contents" ? boxOf(parentOf(node)) : node);
    return [...texts(document)].filter((text) => {
      const box = boxOf(parentOf(text));
      return box?.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !isClipped(box);
    });
  }

  function hangsFromSelect(node) {
    if (!floats(node) || lineage(select).includes(node)) return false;
    const own = node.getBoundingClientRect(),
      box = select.getBoundingClientRect();
    const gap = Math.min(Math.abs(own.top - box.bottom), Math.abs(box.top - own.bottom));
    const liesOver = own.top <= box.top + 8 && own.bottom > box.bottom + box.height && own.width < 2 * box.width;
    return (
      (gap < 24 || (liesOver && select.parentElement.contains(node))) &&
      own.height > 24 &&
      own.left < box.right &&
      own.right > box.left
    );
  }

  const before = new WeakSet(shownTexts());
  const labels = new Set();
  let scrolled = null;

  /** The options that show, each with the blocks of text in it. */
  function shown() {
    const ids = parts().flatMap((part) =>
      `${part.getAttribute("aria-controls")} ${part.getAttribute("aria-owns")}`.split(" "),
    );
    const lists = new Set(
      ids.map((id) => select.getRootNode().getElementById?.(id)).concat(select.role === "listbox" ? select : []),
    );
    const verdicts = new Map();
    const isList = (node) =>
      verdicts.get(node) ?? verdicts.set(node, lists.has(node) || hangsFromSelect(node)).get(node);
    const options = new Map();
    for (const text of shownTexts()) {
      const above = lineage(parentOf(text));
      const isInList = above.some(isList);
      // What is new in the select itself is a chosen item.
      const isOwn = above.includes(select) && !above.slice(0, above.indexOf(select)).some(floats);
      if (!isInList && (before.has(text) || isOwn)) continue;
      const block = above.find((node) => !/^(inline|contents)$/.test(getComputedStyle(node).display));
      const option = above.slice(0, 6).find((node) => node.matches(ROLES)) ?? block;
      options.set(option, [...(options.get(option) ?? []), block]);
    }
    return options;
  }

  const focused = (root = document) =>
    root.activeElement?.shadowRoot?.activeElement ? focused(root.activeElement.shadowRoot) : root.activeElement;
  const isExpanded = () =>
    parts().some((part) => part.ariaExpanded === "true" && (select.contains(part) || part.role === "combobox"));
  // A message under the field is new too, but it does not float.
  const floating = () =>
    [...shown().keys()].filter((option) => lineage(option).some((node) => floats(node) && !node.contains(select)));

  return {
    find(label) {
      const options = [...shown()].sort(([a], [b]) => b.matches(ROLES) - a.matches(ROLES));
      const textOf = (node) => plain(node.innerText || node.textContent);
      for (const [option] of options) labels.add(textOf(option));
      const wanted = plain(label);
      const isSame = (text) => plain(text).toLowerCase() === wanted.toLowerCase();
      const tests = [
        ([option]) => textOf(option) === wanted,
        ([option]) => isSame(textOf(option)) || isSame(option.textContent),
        ([option]) => ["aria-label", "data-value", "value"].some((name) => isSame(option.getAttribute(name))),
        // An option of two lines goes by its first.
        ([, [first]]) =>
          isSame(first.textContent) && ![...first.parentNode.childNodes].some((node) => node.data?.trim()),
      ];
      return tests.map((test) => options.find(test)).find(Boolean)?.[0] ?? null;
    },
    /** Goes to the list's top, and then down a page at a time. False at its end. */
    scroll() {
      const scrolls = (node) =>
        node.scrollHeight > node.clientHeight + 8 && getComputedStyle(node).overflowY !== "visible";
      const isPane = (node) => (node === select || !node.contains(select)) && node.clientHeight > 40 && scrolls(node);
      const pane = [...shown().keys()].map((option) => lineage(option).find(isPane)).find(Boolean);
      if (!pane) return false;
      const from = pane.scrollTop;
      pane.scrollTo({ top: pane === scrolled || from === 0 ? from + 0.9 * pane.clientHeight : 0, behavior: "instant" });
      scrolled = pane;
      return pane.scrollTop !== from;
    },
    labels: () => [...labels],
    isExpanded,
    /** Whether a click on the select would choose an option. */
    isUnderList() {
      const { x, y, width, height } = select.getBoundingClientRect();
      const top = select.getRootNode().elementFromPoint?.(x + width / 2, y + height / 2);
      return lineage(top).some(hangsFromSelect);
    },
    isInDialog: () => lineage(select).some((node) => node.matches("dialog, [role$=dialog], [aria-modal=true]")),
    isShown: () => shown().size > 0,
    isOpen: () =>
      select.isConnected &&
      (isExpanded() || (!parts().some((part) => part.ariaExpanded === "false") && floating().length > 1)),
    canSearch: () =>
      Boolean(focused()?.matches("input:is([type=text], [type=search], :not([type])), textarea")) &&
      !focused().readOnly,
    hasTyped: () => Boolean(focused()?.value),
    blur: () => focused()?.blur(),
    focusIfNothingIs: () => focused() === document.body && field.focus(),
    /** Text that was only typed is no choice, and nor is a part of a label such as "Paris, Texas". */
    showsAsChosen(label) {
      const isItem = (text) => before.has(text) && plain(text.data).toLowerCase() === plain(label).toLowerCase();
      const isListed = (text) => [...shown().keys()].some((option) => option.contains(text));
      return [...texts(select === field ? around.at(-1) : select)].some(
        (text) => isItem(text) && !isListed(text) && !text.parentElement.closest("label"),
      );
    },
  };
};
