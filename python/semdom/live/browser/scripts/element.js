// Called on the element that an action is aimed at. Describes it, and stores what Playwright is to act on: under `key`
// what the mouse should point at, and under `key + "/keys"` what takes the keys, if that is another element.
// With no key, it returns whatever covers the element.
function prepare(key, device, isField) {
  const hasBox = (node) => node.checkVisibility({ visibilityProperty: true }) && node.getClientRects().length > 0;
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
  const holds = (outer, node) => {
    while (node && node !== outer) node = node.assignedSlot ?? node.parentNode ?? node.host;
    return Boolean(node);
  };
  const isThin = (node) => Math.min(node.getBoundingClientRect().width, node.getBoundingClientRect().height) < 5;
  const atCentre = (node) => {
    const box = [...node.getClientRects()].find((box) => box.width && box.height);
    return box && node.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  };
  const coverOf = (node) => {
    const top = atCentre(node);
    // A shadow tree's slotted content is hit in the tree outside it.
    return top && !holds(node, top) && !node.getRootNode().host?.contains(top) ? top : null;
  };

  const element = this.nodeType === Node.ELEMENT_NODE ? this : (this.element ?? this.documentElement);
  if (!element?.isConnected) return null;
  if (!key) {
    // The outermost layer that floats over the element has the words and the buttons.
    let cover = coverOf(element);
    const floats = (node) => ["fixed", "absolute", "sticky"].includes(getComputedStyle(node).position);
    for (let node = cover; node && !holds(node, element); node = node.parentElement) if (floats(node)) cover = node;
    return document.querySelector(":modal") ?? cover;
  }

  const takesText = (node) =>
    node.localName === "input"
      ? !/^(checkbox|radio|button|submit|reset|image|file|hidden)$/.test(node.type)
      : node.localName === "textarea" || node.isContentEditable === true || Boolean(node.editContext);
  // An editor or a select that a library draws has its input somewhere inside.
  const inputIn = (node) => {
    const inputs = [...node.querySelectorAll("*")].filter((inner) => takesText(inner) && inner.getClientRects().length);
    return (
      inputs.find((inner) => inner.editContext) ?? inputs.find((inner) => inner.localName === "textarea") ?? inputs[0]
    );
  };
  const isNative = takesText(element) || element.localName === "select";
  const focusable = () => (element.tabIndex < 0 ? element.querySelector("[tabindex='0'], button") : null);
  const field = device === "keys" && isField && !isNative ? (inputIn(element) ?? focusable() ?? element) : element;

  const { localName: tag } = field;
  const hasHiddenInput = field !== element && (tag === "textarea" || Boolean(field.editContext));
  const traits = {
    tag,
    type: tag === "input" ? field.type : "",
    isSecret: tag === "input" && (field.type === "password" || /password/.test(field.autocomplete)),
    isDisabled: field.matches(":disabled") || field.closest("[aria-disabled=true]") !== null,
    isReadOnly: field.readOnly === true || field.ariaReadOnly === "true",
    isEditable: takesText(field),
    isCode:
      hasHiddenInput ||
      (field.isContentEditable === true && /mono|courier|consolas|menlo/i.test(getComputedStyle(field).fontFamily)),
    hasHiddenInput,
    isThin: isThin(field),
    isMultiple: field.multiple === true,
    takesAnyText: Boolean(field.list),
    opensList: field.matches(
      "[aria-haspopup]:not([aria-haspopup=false]), [aria-autocomplete], input[autocomplete=off]",
    ),
    options: tag === "select" ? [...field.options].map((one) => [one.label, one.value, one.matches(":disabled")]) : [],
  };

  let pointed = element;
  const isChoice = element.matches("input:is([type=checkbox], [type=radio], [type=file])");
  if (
    element.localName === "input" &&
    (isChoice || device === "mouse" || element.closest("[role=combobox]") || traits.isThin || traits.opensList)
  ) {
    // Styled checkboxes hide the input and show its label.
    const label = isChoice && [...element.labels].find(hasBox);
    (label || element).scrollIntoViewIfNeeded();
    if (!hasBox(element) || isThin(element) || atCentre(element) !== element) pointed = label || drawingOf(element);
  }
  /** What a library draws over or around its input, within a box of a field's size. */
  function drawingOf(input) {
    const wrappers = [];
    for (let node = parentOf(input); node && wrappers.length < 5; node = parentOf(node)) {
      if (node.matches("body, form") || node.getBoundingClientRect().height > 120) break;
      wrappers.push(node);
    }
    const cover = coverOf(input);
    const isOwn = cover && !cover.closest("a[href], button") && wrappers.some((wrapper) => wrapper.contains(cover));
    if (isOwn && !isThin(input)) return cover;
    const isSolid = (wrapper) => hasBox(wrapper) && !isThin(wrapper) && wrapper.contains(atCentre(wrapper));
    return (isOwn || isThin(input) || !hasBox(input) ? wrappers.find(isSolid) : null) ?? input;
  }
  // A click in the middle of a label could land on a link to the terms, and one in a select on a chosen item's button.
  const inner =
    (pointed !== element || isField) && atCentre(pointed)?.closest("a[href], [class*=remove], label button");
  const isInTheWay = inner && inner !== pointed && pointed.contains(inner) && !pointed.isContentEditable;
  traits.point = isInTheWay ? { x: 2, y: 2 } : device === "mouse" && !isField ? ownWordsOf(pointed) : null;
  /** Where a row or a card has its own first words, if its middle belongs to a control in it, such as "Delete". */
  function ownWordsOf(outer) {
    const CONTROLS = "a[href], button, input, select, label, [role=button], [role=checkbox], [role^=menuitem]";
    const isOthers = (node) => node?.closest(CONTROLS) !== outer && outer.contains(node?.closest(CONTROLS) ?? null);
    if (!outer.querySelector(CONTROLS)) return null;
    outer.scrollIntoViewIfNeeded();
    if (!isOthers(atCentre(outer))) return null;
    const texts = document.createTreeWalker(outer, NodeFilter.SHOW_TEXT), range = new Range();
    for (let text; (text = texts.nextNode());) {
      range.selectNode(text);
      const [words] = range.getClientRects(), box = outer.getBoundingClientRect();
      if (words?.width > 2 && text.data.trim() && !isOthers(text.parentElement) && !isThin(text.parentElement))
        return {
          x: words.x + words.width / 2 - box.x - outer.clientLeft,
          y: words.y + words.height / 2 - box.y - outer.clientTop,
        };
    }
    return null;
  }
  traits.isHidden = !hasBox(pointed) && getComputedStyle(pointed).display !== "contents";
  traits.isCovered = device === "mouse" && coverOf(pointed) !== null;
  traits.hasKeyTarget = field !== pointed;
  window[Symbol.for(key)] = pointed;
  if (traits.hasKeyTarget) window[Symbol.for(`${key}/keys`)] = field;
  window[Symbol.for("semdom.watch")]?.begin(element);
  return traits;
}
