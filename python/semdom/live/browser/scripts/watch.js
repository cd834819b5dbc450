// Runs in every document, and tells when the work that an action started has ended. It changes nothing in the DOM.
(() => {
  const KEY = Symbol.for("semdom.watch");
  if (window[KEY]) return;

  // A timer of a second or more usually undoes something, as when a toast goes. A long chain of them is a loop.
  const LONGEST_TIMER = 999, LONGEST_CHAIN = 1500, MOST_LINKS = 4;
  const QUIET = 50, POLL = 10, REPLY = 500, MOST_REFUSALS = 60;
  // The animations that only restyle, and so cannot change what the page says.
  const COSMETIC = /colou?r|shadow|outline|background|border|fill|stroke|filter|decoration|^(computedO|o)ffset$|^easing$|^composite$/i;

  const now = performance.now.bind(performance);
  const later = setTimeout.bind(window);
  const microtask = queueMicrotask.bind(window);
  const sleep = (ms) => new Promise((done) => later(done, ms));
  // The lowest priority runs after whatever a framework has queued, and need not wait for a frame.
  const idle = () => window.scheduler?.postTask?.(() => {}, { priority: "background" }) ?? sleep(0);

  let action = 0;
  /** The chain of timers that led to the code now running, if any did. */
  let running = null;
  const pending = new Set();
  /** Nodes that went on changing until a wait ran out, such as a clock. No later action waits for them. */
  const everChanging = new WeakSet();
  /** The fields that the browser's own checks have refused in this action, and how many of them have been reported. */
  let refused = [], reported = 0;
  let hasSubmitted = false;
  /** The document, and the shadow trees around the action's target. Each lists only its own animations. */
  let roots = [document];
  const sharedWorkers = new Set();

  const extend = (chain, delay) => ({ action: chain.action, links: chain.links + 1, delay: chain.delay + delay });
  const counts = (chain, delay) =>
    chain.action === action && chain.links <= MOST_LINKS && delay <= LONGEST_TIMER && chain.delay <= LONGEST_CHAIN;
  const patch = (owner, name, apply) => (owner[name] = new Proxy(owner[name], { apply }));

  function watchTimers(start, stop, kind, repeats) {
    patch(window, start, (original, self, [callback, ...rest]) => {
      if (typeof callback !== "function") return Reflect.apply(original, self, [callback, ...rest]);
      const delay = Math.max(Number(rest[0]) || 0, 0);
      let chain = extend(running ?? { action, links: 0, delay: 0 }, delay);
      const id = Reflect.apply(original, self, [
        function (...values) {
          running = chain;
          chain = extend(chain, delay);
          if (!repeats || !counts(chain, delay)) pending.delete(kind + id);
          try {
            return Reflect.apply(callback, this, values);
          } finally {
            // Not at once, so that code after `await sleep(…)` belongs to the chain too.
            microtask(() => (running = null));
          }
        },
        ...rest,
      ]);
      if (counts(chain, delay)) pending.add(kind + id);
      return id;
    });
    patch(window, stop, (original, self, values) => {
      pending.delete(kind + values[0]);
      return Reflect.apply(original, self, values);
    });
  }

  /** A message to a socket or a worker is usually answered. */
  function watchReplies(owner, send) {
    patch(owner, send, (original, self, values) => {
      const result = Reflect.apply(original, self, values);
      if (!pending.has(self) && (!running || running.action === action)) {
        const done = () => (pending.delete(self), self.removeEventListener("message", done));
        pending.add(self);
        self.addEventListener("message", done);
        later(done, REPLY);
      }
      return result;
    });
  }

  function watchSharedWorkers() {
    window.SharedWorker &&= new Proxy(SharedWorker, {
      construct(original, values, derived) {
        const worker = Reflect.construct(original, values, derived);
        sharedWorkers.add(new URL(values[0], document.baseURI).href);
        watchReplies(worker.port, "postMessage");
        return worker;
      },
    });
  }

  function isAnimating() {
    return roots.flatMap((root) => root.getAnimations()).some(({ playState, effect }) => {
      if (playState !== "running" || !effect) return false;
      const { endTime, localTime } = effect.getComputedTiming();
      const matters = (frame) => Object.keys(frame).some((property) => !COSMETIC.test(property));
      return endTime - localTime <= LONGEST_TIMER && effect.getKeyframes().some(matters);
    });
  }

  const noteRefusal = ({ target }) => refused.length < MOST_REFUSALS && !refused.includes(target) && refused.push(target);
  const noteSubmit = () => (hasSubmitted = true);
  function describeRefusal(field) {
    const name = field.ariaLabel || field.labels?.[0]?.innerText || field.placeholder || field.name || field.type;
    return [String(name).trim().slice(0, 60), field.validationMessage];
  }

  /** Forget all that is under way: an action is about to start. */
  function begin(element) {
    action += 1;
    pending.clear();
    [refused, reported, hasSubmitted] = [[], 0, false];
    // These events do not leave a shadow tree.
    const root = element?.getRootNode() ?? document;
    roots = [document];
    for (let tree = root; tree.host; tree = tree.host.getRootNode()) {
      const inner = [...tree.querySelectorAll("*")].map((part) => part.shadowRoot);
      roots.push(tree, ...inner.filter(Boolean).slice(0, 20));
    }
    root.addEventListener("invalid", noteRefusal, true);
    root.addEventListener("submit", noteSubmit, true);
  }

  async function settle(limit) {
    const deadline = now() + limit;
    const changes = new Map();
    let changed = -Infinity;
    const observer = new MutationObserver((records) => {
      for (const { target } of records) if (!everChanging.has(target)) changes.set(target, (changed = now()));
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    const isBusy = () =>
      pending.size > 0 || now() - changed < QUIET || document.readyState !== "complete" || isAnimating();
    const turn = () => Promise.race([idle(), sleep(QUIET)]);
    await turn();
    while (isBusy() && now() < deadline) await sleep(POLL).then(turn);
    observer.disconnect();
    const isChanging = now() - changed < QUIET;
    if (isChanging) for (const [node, time] of changes) if (now() - time < 10 * QUIET) everChanging.add(node);
    const state = { isChanging, isLoading: document.readyState === "loading", hasSubmitted };
    state.refusals = refused.slice(reported).map(describeRefusal);
    [reported, hasSubmitted] = [refused.length, false];
    return state;
  }

  watchTimers("setTimeout", "clearTimeout", "timer", false);
  watchTimers("setInterval", "clearInterval", "timer", true);
  watchTimers("requestAnimationFrame", "cancelAnimationFrame", "frame", false);
  watchReplies(WebSocket.prototype, "send");
  watchReplies(Worker.prototype, "postMessage");
  watchSharedWorkers();
  const value = { begin, settle, sharedWorkers: () => [...sharedWorkers], refusedFields: () => refused };
  Object.defineProperty(window, KEY, { value });
})();
