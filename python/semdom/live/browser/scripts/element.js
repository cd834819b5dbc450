// Called on the element that an action is aimed at. Describes it, and stores what Playwright is to act on under `key`.
// With no key, it returns whatever covers the element.
function prepare(key, forMouse) {
  const hasBox = (node) => node.checkVisibility({ visibilityProperty: true }) && node.getClientRects().length > 0;
  const holds = (outer, node) => {
    while (node && node !== outer) node = node.assignedSlot ?? node.parentNode ?? node.host;
    return Boolean(node);
  };
  const atCentre = (node) => {
    const box = [...node.getClientRects()].find((box) => box.width && box.height);
    return box && node.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  };
  const coverOf = (node) => {
    const top = atCentre(node);
    // A shadow tree's slotted content is hit in the tree outside it.
    return top && !holds(node, top) && !node.getRootNode().host?.contains(top) ? top : null;
  };

  let element = this.nodeType === Node.ELEMENT_NODE ? this : (this.element ?? this.documentElement);
  if (!element?.isConnected) return null;
  if (!key) {
    // The outermost layer that floats over the element has the words and the buttons.
    let cover = coverOf(element);
    const floats = (node) => ["fixed", "absolute", "sticky"].includes(getComputedStyle(node).position);
    for (let node = cover; node && !holds(node, element); node = node.parentElement) if (floats(node)) cover = node;
    return document.querySelector(":modal") ?? cover;
  }

  const { localName: tag } = element;
  const traits = {
    tag,
    type: tag === "input" ? element.type : "",
    isSecret: tag === "input" && (element.type === "password" || /password/.test(element.autocomplete)),
    isDisabled: element.matches(":disabled") || element.closest("[aria-disabled=true]") !== null,
    isReadOnly: element.readOnly === true,
    isEditable: tag === "input" || tag === "textarea" || element.isContentEditable === true,
    isMultiple: element.multiple === true,
    options: tag === "select" ? [...element.options].map((one) => [one.label, one.value, one.matches(":disabled")]) : [],
    isViaLabel: false,
  };
  // Styled checkboxes hide the input and show its label.
  const label = forMouse && /^(checkbox|radio|file)$/.test(traits.type) && [...element.labels].find(hasBox);
  if (label) {
    label.scrollIntoViewIfNeeded();
    traits.isViaLabel = !hasBox(element) || atCentre(element) !== element;
    if (traits.isViaLabel) element = label;
  }
  // A click in the middle of a label could land on a link to the terms.
  const inner = traits.isViaLabel && atCentre(element)?.closest("a[href], button");
  traits.hasLinkInMiddle = Boolean(inner && element.contains(inner));
  traits.isHidden = !hasBox(element) && getComputedStyle(element).display !== "contents";
  traits.isCovered = forMouse && coverOf(element) !== null;
  window[Symbol.for(key)] = element;
  window[Symbol.for("semdom.watch")]?.begin(element);
  return traits;
}
