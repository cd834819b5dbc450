// Where a drag starts and ends, for items and for the thumbs of sliders.
({
  /** The part by which an item is held, if it is not held just anywhere. */
  handle(item) {
    const grabs = (node) => /grab|move|all-scroll/.test(getComputedStyle(node).cursor);
    const isNamedSo = (node) => /handle/.test(node.getAttribute("class")) && !/resiz/.test(node.getAttribute("class"));
    const isHandle = (node) => node.checkVisibility() && (grabs(node) || isNamedSo(node));
    return grabs(item) ? null : ([...item.querySelectorAll("*")].find(isHandle) ?? null);
  },

  /** A column of a board has no id, but its heading has. What is dropped there is meant for the box under it. */
  zone(target) {
    if (!target.matches("h1, h2, h3, h4, h5, h6, [role=heading]")) return null;
    const next = target.nextElementSibling ?? target.closest("header")?.nextElementSibling;
    const isBox = next?.matches("ul, ol, div, section") && next.offsetHeight > 4 && next.offsetHeight < innerHeight;
    return isBox ? next : null;
  },

  /** Whether the place `a` and the dragged `b` are items of one list. Each may have a wrapper of its own. */
  areNeighbours(a, b) {
    const item = (node) => (node.parentElement?.matches("li, tr") ? node.parentElement : node);
    const [place, held] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
    // What is larger both ways is a box to drop into.
    const fitsInside = place.width > 1.2 * held.width && place.height > 1.2 * held.height;
    return !fitsInside && item(a).parentElement === item(b).parentElement && item(a).localName === item(b).localName;
  },

  bringIntoView: (element) => element.scrollIntoViewIfNeeded(false),

  /** A slider's value, its least and its most. */
  range(slider) {
    const number = (...texts) => texts.map(parseFloat).find(Number.isFinite) ?? null;
    const now = number(slider.value, slider.ariaValueNow);
    return [now, number(slider.min, slider.ariaValueMin, 0), number(slider.max, slider.ariaValueMax, 100)];
  },

  nearestValue: (input, value) => Object.assign(input.cloneNode(), { value }).value,

  /** How far from the slider's middle the value is, along the first box around it that is long enough for a track. */
  wayTo(slider, wanted) {
    const [now, least, most] = this.range(slider), isUpright = slider.ariaOrientation === "vertical";
    const length = (node) => node.getBoundingClientRect()[isUpright ? "height" : "width"];
    let track = slider;
    while (track && length(track) < 80) track = track.parentElement;
    if (!track) return null;
    const way = (length(track) * (wanted - (track === slider ? (least + most) / 2 : now))) / (most - least);
    return isUpright ? [0, -way] : [way, 0];
  },
})
