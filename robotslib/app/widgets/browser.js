// The tab's side of browser.py. Every selector here is for markup of our own.

const PREFIX = "robotslib:";
const PING_EVERY = 2000;
const PATIENCE = 2500;
const page = document.documentElement;
let lastClicked;
const storages = { lasting: localStorage, tab: sessionStorage };

function slotsOf(storage) {
  const ours = Object.entries(storage).filter(([key]) => key.startsWith(PREFIX));
  return Object.fromEntries(ours.map(([key, text]) => [key.slice(PREFIX.length), text]));
}

function keep(storage, slots, send) {
  for (const [slot, text] of Object.entries(slots)) {
    try {
      if (text === null) storage.removeItem(PREFIX + slot);
      else storage.setItem(PREFIX + slot, text);
    } catch {
      if (storage === sessionStorage) storage.removeItem(PREFIX + slot);
      send("full", { slot });
    }
  }
}

function setFragment(fragment, asNewPage) {
  if (location.hash.slice(1) === fragment) return;
  const address = location.pathname + location.search + (fragment && `#${fragment}`);
  history[asNewPage ? "pushState" : "replaceState"](null, "", address);
}

function reveal(selector) {
  const element = document.querySelector(selector);
  element?.scrollIntoView({ block: "nearest" });
  element?.focus({ preventScroll: true });
}

async function save(name, gzipped) {
  let stream = new Blob([gzipped]).stream();
  if (!name.endsWith(".gz")) stream = stream.pipeThrough(new DecompressionStream("gzip"));
  const href = URL.createObjectURL(await new Response(stream).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Asks now and then whether the server is there. page.css shows the page's `data-server`.
function watchServer(send, on, signal) {
  let askedAt = null;
  const ask = () => {
    if (askedAt !== null && Date.now() - askedAt < 2 * PING_EVERY) return;
    const mine = (askedAt = Date.now());
    send("ping");
    setTimeout(() => {
      if (askedAt === mine && page.dataset.server) page.dataset.server = "silent";
    }, PATIENCE);
  };
  const timer = setInterval(ask, PING_EVERY);
  on("focusin", ask);
  const heard = () => (askedAt = null);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    heard();
  });
  return { heard };
}

// A dialog stands above all cells. It takes the keyboard, and gives it back when it goes.
function showDialog(dialog) {
  const opener = lastClicked;
  dialog.showPopover();
  dialog.focus();
  new ResizeObserver(() => dialog.isConnected || opener?.focus()).observe(dialog);
}

// Unlike navigator.clipboard, this also works on a team's plain-HTTP server.
function copyText(button) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", button.dataset.copy);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", fill, { capture: true, once: true });
  if (document.execCommand("copy")) button.classList.add("rl-copied");
  removeEventListener("copy", fill, { capture: true });
  setTimeout(() => button.classList.remove("rl-copied"), 2000);
}

function followClicks(send, on) {
  const follow = (element, ...rest) => send("link", { number: Number(element.dataset.action), arguments: rest });
  const within = (event, selector) => event.composedPath().find((node) => node.matches?.(selector));
  on("click", (event) => {
    if (!within(event, "[role=dialog]")) lastClicked = within(event, "button");
    const link = within(event, "button[data-action]"), copy = within(event, "[data-copy]");
    if (link) follow(link);
    if (copy) copyText(copy);
    if (within(event, ".rl-choice")) within(event, "[popover]")?.hidePopover();
    if (within(event, "[data-reload]")) location.reload();
  });
  on("rl-submitted", (event) => within(event, ".rl-closing[popover]")?.hidePopover());
  on("input", (event) => within(event, "[type=file]") && within(event, ".rl-closing[popover]")?.hidePopover());
  on("keydown", (event) => {
    if (event.key === "Escape") document.querySelector("[data-escape]")?.click();
    if (!event.key?.startsWith("Arrow") || !event.target.matches(".rl-keys")) return;
    event.preventDefault();
    event.stopPropagation(); // marimo's editor would go to the next cell.
    follow(event.target, event.key.slice("Arrow".length).toLowerCase());
  });
  // page.css gives this animation to what should come into view when it appears.
  on("animationstart", ({ animationName, target }) => {
    if (animationName !== "rl-arriving") return;
    target.scrollIntoView({ block: "nearest" });
    if (target.role === "dialog") showDialog(target);
    else if (target.hasAttribute("tabindex")) target.focus();
  });
}

function initialize({ model }) {
  const life = new AbortController();
  const on = (type, handler) =>
    addEventListener(type, handler, { capture: true, signal: life.signal });
  const send = (kind, values) => model.send({ kind, ...values });
  // After a restart of the server, marimo starts this anew and leaves the earlier one running.
  dispatchEvent(new Event("rl-opened"));
  on("rl-opened", () => life.abort());
  const server = model.get("has_server") ? watchServer(send, on, life.signal) : null;

  model.on("msg:custom", (message, buffers) => {
    server?.heard();
    if (page.dataset.server !== "answering") page.dataset.server = "answering";
    if (message.keep) keep(storages[message.storage], message.keep, send);
    if ("fragment" in message) setFragment(message.fragment, message.asNewPage);
    if (message.reveal) setTimeout(reveal, 150, message.reveal);
    if (message.save) save(message.save, buffers[0]);
  });
  followClicks(send, on);
  on("hashchange", () => send("fragment", { fragment: location.hash.slice(1) }));
  on("pagehide", () => page.dataset.server === "answering" && send("leave"));

  let keptElsewhere = {}, quiet;
  on("storage", ({ key, newValue }) => {
    if (!key?.startsWith(PREFIX)) return;
    keptElsewhere[key.slice(PREFIX.length)] = newValue;
    clearTimeout(quiet);
    quiet = setTimeout(() => {
      send("kept_elsewhere", { slots: keptElsewhere });
      keptElsewhere = {};
    }, 300);
  });

  send("open", {
    address: location.origin + location.pathname,
    fragment: location.hash.slice(1),
    is_narrow: innerWidth < 700,
    minutes_ahead_of_utc: -new Date().getTimezoneOffset(),
    slots: { lasting: slotsOf(localStorage), tab: slotsOf(sessionStorage) },
  });
  return () => life.abort();
}

export default { initialize, render() {} };
