// A link to drag to the bookmarks bar. It leads back to the page that it was taken from.

function render({ model, el }) {
  const explainer = JSON.stringify(location.origin + location.pathname);
  const link = Object.assign(document.createElement("a"), {
    className: "rl-bookmarklet",
    textContent: "Why is this page blocked?",
    href: `javascript:${encodeURIComponent(`void (${model.get("script")})(${explainer})`)}`,
  });
  const hint = Object.assign(document.createElement("span"), { role: "status" });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    hint.textContent = "Drag it to the bookmarks bar, or copy its link into a new bookmark.";
  });
  el.append(link, hint);
}

export default { render };
