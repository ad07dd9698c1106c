function render({ model, el }) {
  const { label, placeholder, button } = model.get("words");
  el.innerHTML = `<form class="field"><input spellcheck="false" autocomplete="off"
    autocapitalize="off"><button></button></form>`;
  const input = Object.assign(el.querySelector("input"), { ariaLabel: label, placeholder });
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
