"""The page's one piece of JavaScript: what marimo's own controls can't do.

It carries clicks, forms, files and arrow keys from elements with `data-do` to Python, keeps drafts
in the browser, saves files, and reads the address's fragment, which no server ever sees.
"""

from collections.abc import Callable, Mapping
from typing import Any

import anywidget

from robotslib.app.old.state import Parcel

_SCRIPT = """
function initialize({ model }) {
  let acted = null, lastKeys = null, newestStep = null;
  const life = new AbortController();
  const on = (type, handler) =>
    window.addEventListener(type, handler, { capture: true, signal: life.signal });
  const send = (action, buffers) => model.send(action, undefined, buffers);
  const act = (element, ...more) => {
    lastKeys = null;
    acted = { at: Date.now(), cell: element.closest("[data-cell-name]") };
    send([...JSON.parse(element.dataset.do), ...more]);
  };
  const closeMenus = (except) => {
    for (const menu of document.querySelectorAll(".rl-menu[open]"))
      if (!menu.contains(except)) menu.open = false;
  };

  on("click", ({ target }) => {
    const button = target.closest?.("button[data-do]");
    if (button) act(button);
    if (button?.matches(".rl-to-top")) document.getElementById("App").scrollTo(0, 0);
    closeMenus(button?.closest(".rl-closing") ? null : target);
    if (target.matches?.("[data-copy]")) {
      target.previousElementSibling.select();
      // Unlike navigator.clipboard, this also works on a team's plain-HTTP server.
      if (document.execCommand("copy")) target.textContent = "Copied";
    }
  });
  on("submit", (event) => {
    if (!event.target.dataset.do) return;
    event.preventDefault();
    act(event.target, ...new FormData(event.target).values());
    if (event.target.closest(".rl-closing")) closeMenus();
    if (event.target.matches("[data-reset]")) event.target.reset();
  });
  on("change", async ({ target }) => {
    const file = target.dataset?.do && target.files?.[0];
    if (!file) return;
    lastKeys = null;
    const { place, limit, robotsLimit, limits } = target.dataset;
    const most = /\\.(robotslib|csv|tsv|xlsx?|zip|xml|gz)$/i.test(file.name) ? limit : robotsLimit;
    if (file.size > most) send(["complain", place, `This file is too large. ${limits}`]);
    else {
      document.documentElement.dataset.sending = "";
      send([...JSON.parse(target.dataset.do), file.name], [await file.arrayBuffer()]);
    }
    target.value = "";
    closeMenus();
  });
  on("close", ({ target }) => target.dataset?.do && act(target));
  on("keydown", (event) => {
    const { target, key } = event;
    if (key === "Escape") closeMenus();
    // The editor would take Tab for an indent, and trap the keyboard.
    if (key === "Tab" && target.matches("marimo-code-editor")) event.stopPropagation();
    if (key.startsWith("Arrow") && target.matches(".rl-keys")) {
      event.preventDefault();
      act(target, key.slice(5).toLowerCase());
    }
  });

  const tidy = () => {
    // A presenter's newest step comes into view.
    const step = document.querySelector(".rl-presenting > li:last-child");
    if (step !== newestStep) step?.scrollIntoView({ block: "nearest" });
    newestStep = step;
    // When a button goes away with its click, the keyboard carries on nearby.
    if (Date.now() - acted?.at < 3000 && document.activeElement === document.body) {
      const next = acted.cell.querySelector(".rl-primary:not(.rl-to-top)")
        ?? document.querySelector(".rl-question button, .rl-headline button");
      next?.focus({ preventScroll: true });
    }
    for (const dialog of document.querySelectorAll("dialog[data-do]:not([open], [data-shown])")) {
      dialog.dataset.shown = "";
      dialog.showModal();
    }
    for (const box of document.querySelectorAll("[data-name]"))
      box.querySelector("marimo-code-editor, marimo-text-area")?.shadowRoot
        ?.querySelector(":is(.cm-content, textarea):not([aria-label])")
        ?.setAttribute("aria-label", box.dataset.name);
  };
  const timer = setInterval(tidy, 100);

  const shelf = (slot) => (slot.startsWith("lasting") ? localStorage : sessionStorage);
  const keep = (slots) => {
    document.documentElement.dataset.awake = "";
    for (const [slot, text] of Object.entries(slots)) {
      try {
        if (slot !== "#") shelf(slot).setItem(`robotslib:${slot}`, text);
        else if (!text) history.replaceState(null, "", location.pathname + location.search);
        else if (location.hash !== `#${text}`)
          history[location.hash ? "pushState" : "replaceState"](null, "", `#${text}`);
      } catch {
        shelf(slot).removeItem(`robotslib:${slot}`);
        const what = slot === "list" ? "The list of URLs" : "This file";
        send(["complain", "top", `${what} is too large for the browser to keep in a reload. ` +
          "To come back to it, download it as a scenario."]);
      }
    }
  };
  const save = async (name, bytes) => {
    let stream = new Blob([bytes]).stream();
    if (!name.endsWith(".gz")) stream = stream.pipeThrough(new DecompressionStream("gzip"));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await new Response(stream).blob());
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  };
  model.on("msg:custom", (message, buffers) => {
    if (message.keep) keep(message.keep);
    if (message.save) save(message.save, buffers[0]);
    if (message.received) delete document.documentElement.dataset.sending;
  });

  // Keys typed in the last moments before a reload have not been to Python and back.
  on("marimo-value-input", ({ detail }) => {
    if (detail.element.closest?.("[data-name='robots.txt']"))
      lastKeys = { at: Date.now(), text: detail.value };
  });
  on("pagehide", () => Date.now() - lastKeys?.at < 3000 && keep({ "last-keys": lastKeys.text }));

  const kept = Object.entries({ ...localStorage, ...sessionStorage })
    .filter(([key]) => key.startsWith("robotslib:"))
    .map(([key, text]) => [key.slice("robotslib:".length), text]);
  on("hashchange", () => {
    lastKeys = null;
    send(["follow_link", location.hash.slice(1)]);
  });
  const pageUrl = location.origin + location.pathname;
  send(["wake", pageUrl, location.hash.slice(1), Object.fromEntries(kept)]);
  return () => { life.abort(); clearInterval(timer); };
}
export default { initialize, render() {} };
"""


class Browser(anywidget.AnyWidget):
    _esm = _SCRIPT

    def __init__(self, do: Callable[..., None]) -> None:
        super().__init__()
        self._do = do
        self._kept: dict[str, str] = {}
        self._saved: Parcel | None = None
        self.on_msg(self._receive)

    def _receive(self, _: object, action: list[Any], files: list[memoryview]) -> None:
        if action[0] in ("wake", "follow_link"):
            self._kept.pop("#", None)
        if files:
            self.send({"received": True})
        self._do(*action, *map(bytes, files))

    def hand_over(self, slots: Mapping[str, str], parcel: Parcel | None = None) -> None:
        """Have the browser keep the slots that changed, and save a new parcel.

        Slots last as long as the tab, unless their name starts with "lasting". The slot "#" is the
        fragment of the page's address.
        """
        if changed := {slot: text for slot, text in slots.items() if self._kept.get(slot) != text}:
            self._kept |= changed
            self.send({"keep": changed})
        if parcel is not None and parcel is not self._saved:
            self._saved = parcel
            self.send({"save": parcel.name}, [parcel.gzipped])
