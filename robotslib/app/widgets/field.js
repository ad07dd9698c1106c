function render({ model, el }) {
  const { label, placeholder, button, choices } = model.get("words");
  el.innerHTML = `<form><input list="choices" spellcheck="false" autocomplete="off"
    autocapitalize="off"><datalist id="choices"></datalist><button></button></form>`;
  const input = Object.assign(el.querySelector("input"), { ariaLabel: label, placeholder });
  if (!choices.length) input.removeAttribute("list");
  el.querySelector("datalist").append(...choices.map((choice) => new Option(choice)));
  el.querySelector("button").textContent = button;
  el.querySelector("form").addEventListener("submit", (event) => {
    event.preventDefault();
    model.send({ kind: "submit", text: input.value.toWellFormed() });
    // A password must not stay on the screen. Anything else is ready to be corrected or replaced.
    if (input.value.includes("@")) input.value = "";
    input.select();
    el.dispatchEvent(new Event("rl-submitted", { bubbles: true, composed: true }));
  });
}

export default { render };
