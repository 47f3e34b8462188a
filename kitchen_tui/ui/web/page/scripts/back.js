// A phone's Back button closes whatever lies over the table, where it would otherwise leave the page.

const closeButton = () => (root.inert ? null : root.querySelector(".close"));

// While there is something to close, the history has one more entry, for Back to use up.
function catchBack() {
  if (closeButton() && !history.state) history.pushState("covered", "");
}

addEventListener("popstate", ({ state }) => {
  if (state) return; // that was Forward
  const button = closeButton();
  if (button) button.click();
  else history.back(); // it was closed by a tap, so this Back is meant for the page
});
