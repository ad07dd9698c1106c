{
  const screen = document.currentScript.parentElement;
  const fail = (cause) => (screen.dataset.failed ??= cause);
  // The example's verdict must not be taken for that of the link's file.
  screen.classList.toggle("rl-has-link", location.hash.length > 1);
  setTimeout(() => screen.classList.add("rl-is-slow"), 90000);

  try {
    new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)); // An empty program.
  } catch {
    fail("python");
  }
  addEventListener("error", ({ target }) => target.localName === "script" && fail("python"), true);
  // marimo would wait for these for ever.
  addEventListener("DOMContentLoaded", () => {
    const { pyodideIndexUrl: folder, pyodideLockfileUrl: lock } = document.querySelector("[data-pyodide-index-url]").dataset;
    for (const url of [lock, `${folder}pyodide.asm.wasm`, `${folder}python_stdlib.zip`])
      fetch(url, { method: "HEAD" }).then(({ ok }) => ok || fail("python"), () => fail("python"));
  });

  try {
    localStorage.length;
  } catch {
    fail("storage");
  }
  // marimo puts a notebook that has been edited into the address, but starts afresh after a reload.
  addEventListener("beforeunload", (event) => location.hash.startsWith("#code/") && event.preventDefault());

  const watch = setInterval(() => {
    if (document.querySelector("h1 + pre")) fail("python"); // marimo's own error.
    if (!document.querySelector(screen.dataset.ready)) return;
    clearInterval(watch);
    screen.remove();
  }, 50);
}
