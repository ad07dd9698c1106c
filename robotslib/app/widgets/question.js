// The browser's side of question.py.

const ANOTHER = "Another bot…";
const MENU_PAUSE = 250; // The arrow keys pass through many bots, and only the last one is meant.

function render({ model, el }) {
  el.innerHTML = `<form class="question">
    <label><input name="url" aria-label="URL to test" placeholder="A path, a URL or a site"
      spellcheck="false" autocomplete="off" autocapitalize="off"><span>example URL</span></label>
    <select name="bot" aria-label="Bot"></select>
    <input name="other" aria-label="Another bot" placeholder="Name or user-agent" hidden>
    <button>Test</button></form>`;
  const form = el.querySelector("form"), tag = form.querySelector("span");
  const { url, bot, other } = form.elements;
  const send = (kind, values) => model.send({ kind, ...values });
  for (const [label, names] of Object.entries(model.get("bots"))) {
    const group = Object.assign(document.createElement("optgroup"), { label });
    group.append(...names.map((name) => new Option(name)));
    bot.append(group);
  }
  bot.append(new Option(ANOTHER));

  let isTyping = false, lastUrl, pause;
  function showBot() {
    const name = model.get("shown").bot ?? "Googlebot";
    if (![...bot.options].some(({ value }) => value === name)) bot.lastChild.before(new Option(name));
    bot.value = name;
  }
  function show() {
    const shown = model.get("shown");
    showBot();
    if (!isTyping && shown.url !== lastUrl) url.value = lastUrl = shown.url ?? "";
    tag.hidden = !shown.isExample || url.value !== shown.url;
  }

  url.addEventListener("input", () => (isTyping = tag.hidden = true));
  url.addEventListener("focus", () => url.select());
  url.addEventListener("blur", () => {
    isTyping = false;
    lastUrl = model.get("shown").url; // What was typed stays, until another URL is explained.
  });
  bot.addEventListener("change", () => {
    clearTimeout(pause);
    other.hidden = bot.value !== ANOTHER;
    const name = bot.value;
    if (other.hidden) pause = setTimeout(() => send("bot", { name }), MENU_PAUSE);
    else other.focus();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const isTyped = url.value !== model.get("shown").url;
    if (!other.hidden && other.value.trim()) send("bot", { name: other.value.toWellFormed() });
    if (other.hidden || isTyped) send("test", { text: url.value.toWellFormed() });
    if (!other.hidden) showBot();
    other.hidden = true;
    other.value = "";
    isTyping = false;
    lastUrl = model.get("shown").url;
    if (url.value.includes("@") && !url.value.startsWith("/")) url.value = ""; // It may be a password.
  });

  const life = new AbortController();
  addEventListener("click", ({ target }) => target.closest?.("[data-ask]") && url.focus(), life);
  model.on("change:shown", show);
  show();
  return () => life.abort();
}

export default { render };
