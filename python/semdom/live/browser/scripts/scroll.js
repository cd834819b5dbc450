// Scrolls what holds the element, or else the page or its largest pane. Returns how far along it is, in percent.
(element, direction) => {
  const isAcross = direction === "left" || direction === "right";
  const room = (node) => (isAcross ? node.scrollWidth - node.clientWidth : node.scrollHeight - node.clientHeight);
  const isPane = (node) => room(node) > 1 && /auto|scroll/.test(getComputedStyle(node)[isAcross ? "overflowX" : "overflowY"]);
  const area = (node) => node.clientWidth * node.clientHeight;
  const page = document.scrollingElement ?? document.documentElement;

  let pane = element;
  while (pane && !isPane(pane)) pane = pane.assignedSlot ?? pane.parentElement ?? pane.getRootNode().host;
  if (!pane || pane === document.documentElement) {
    const modal = document.querySelector(":modal");
    const panes = () => [modal, ...(modal ?? document).querySelectorAll("*")].filter((node) => node && isPane(node));
    pane = room(page) > 1 && !modal ? page : (panes().sort((a, b) => area(b) - area(a))[0] ?? page);
  }
  const screen = 0.9 * (isAcross ? pane.clientWidth : pane.clientHeight);
  const step = { down: screen, right: screen, up: -screen, left: -screen, bottom: room(pane), top: -room(pane) };
  pane.scrollBy({ [isAcross ? "left" : "top"]: step[direction], behavior: "instant" });
  return room(pane) > 1 ? Math.round((100 * Math.abs(isAcross ? pane.scrollLeft : pane.scrollTop)) / room(pane)) : null;
}
