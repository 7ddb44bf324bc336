// Kamon's demo keeps the answer to the last click in view. Of one that is too tall, it shows the end.
{
  const timeline = document.querySelector("#channel-timeline");
  const list = document.querySelector("#channel-message-list");
  const shell = document.querySelector("#preview-shell");
  let followed = null;

  const isPrivate = (message) => message.querySelector(".message-ephemeral-note");

  function keepInView() {
    requestAnimationFrame(keepInView);
    shell.toggleAttribute("data-waiting", Boolean(window.simcordPreview?.pendingAction));
    if (!followed?.isConnected) return;
    const room = timeline.getBoundingClientRect();
    const box = followed.getBoundingClientRect();
    if (box.bottom > room.bottom || box.height > room.height) {
      timeline.scrollTop += box.bottom - room.bottom;
    } else if (box.top < room.top) {
      timeline.scrollTop += box.top - room.top;
    }
  }

  // Of the messages that change together, a private one is the answer.
  const contents = new WeakMap();
  const messages = () => [...list.querySelectorAll(".channel-message")];
  new MutationObserver(() => {
    const changed = messages().filter((message) => {
      const parts = message.querySelectorAll(".text-display, .button-label, img");
      const before = contents.get(message);
      contents.set(message, [...parts].map((part) => part.alt ?? part.textContent).join());
      return before !== contents.get(message);
    });
    const anotherViewer = changed.length === messages().length;
    const answer = (anotherViewer ? null : changed.findLast(isPrivate)) ?? changed.at(-1);
    followed = answer ?? followed;
  }).observe(list, { childList: true, subtree: true });

  // Whoever scrolls is left to it. A press on the timeline itself is one on its scroll bar.
  const letGo = () => { followed = null; };
  timeline.addEventListener("wheel", letGo, { passive: true });
  timeline.addEventListener("touchmove", letGo, { passive: true });
  timeline.addEventListener("pointerdown", (event) => event.target === timeline && letGo());
  timeline.addEventListener("keydown", (event) => /^(Tab|Page|Arrow)/.test(event.key) && letGo());
  requestAnimationFrame(keepInView);

  const games = Object.assign(document.createElement("button"), {
    id: "games", className: "toolbar-button", textContent: "Games",
  });
  games.addEventListener("click", () => {
    const offersGames = (message) => !isPrivate(message) && message.textContent.includes("/help");
    followed = messages().findLast(offersGames);
  });
  document.querySelector("#toolbar").prepend(games);
}
