{
  const screen = document.currentScript.parentElement;
  // The example's verdict must not be taken for that of the link's file.
  screen.classList.toggle("rl-has-link", location.hash.length > 1);
  setTimeout(() => screen.classList.add("rl-is-slow"), 90000);
  const watch = setInterval(() => {
    if (!document.querySelector(screen.dataset.ready)) return;
    clearInterval(watch);
    screen.remove();
  }, 50);
}
