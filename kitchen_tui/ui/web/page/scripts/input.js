// Turns touches, clicks and typing into the messages of net/web/messages.py.

const LONG_PRESS = 800;
const ECHO = 800; // the longest gap in a slow double tap
const SLIP = 14; // pixels that a finger may move during a tap
const ROLL = 28; // and where nothing can scroll

const touches = new Map(); // each finger that is down on a button

let lastTap; // the latest finger to come down on a button, unless it was an echo

const seen = () => ({ version, age: (performance.now() - drawnAt) / 1000 });

function press(button, when) {
  if (!button.closest(".sheet, .talk")) lastPressed = button;
  sendInput({ type: "press", key: button.key, ...when });
}

// Whether a finger on this element could scroll anything along an axis, or pan a page that is zoomed.
function canScroll(element, axis) {
  if (!element) return visualViewport.scale > 1;
  const excess = axis === "X" ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
  const scrolls = element === document.documentElement || getComputedStyle(element)[`overflow${axis}`] === "auto";
  return (excess > 1 && scrolls) || canScroll(element.parentElement, axis);
}

// Whether this button has come to lie where another was tapped a moment ago.
function isEcho(button, timeStamp) {
  if (!lastTap || lastTap.button === button || timeStamp - lastTap.timeStamp > ECHO) return false;
  return document.elementFromPoint(lastTap.clientX, lastTap.clientY)?.closest("button") === button;
}

// A browser makes no click while another finger is down, so each finger is followed here.
addEventListener("touchstart", ({ changedTouches, timeStamp }) => {
  document.body.classList.add("touched"); // a finger needs no ring to show it where the focus is
  for (const { identifier, target, clientX, clientY } of changedTouches) {
    const button = target.closest("button");
    if (!button) continue;
    const when = { ...seen(), echo: isEcho(button, timeStamp) };
    const touch = { button, clientX, clientY, when, timeStamp };
    if (!when.echo) lastTap = touch;
    if (button.matches("[data-press]")) touches.set(identifier, touch);
  }
}, { passive: true });

addEventListener("touchend", (event) => {
  for (const { identifier, clientX, clientY } of event.changedTouches) {
    const down = touches.get(identifier);
    touches.delete(identifier);
    if (!down) continue;
    const { button } = down;
    const [across, along] = [Math.abs(clientX - down.clientX), Math.abs(clientY - down.clientY)];
    const moved = Math.hypot(across, along);
    if (moved > SLIP && canScroll(button, across > along ? "X" : "Y")) continue;
    const onlyStoppedAScroll = moved <= SLIP && !event.cancelable && (canScroll(button, "X") || canScroll(button, "Y"));
    if (onlyStoppedAScroll) continue;
    if (event.cancelable) event.preventDefault(); // or a click would follow, on whatever is there by then
    // By the finger's own times: a busy phone may hear of a short tap's end long after it.
    if (event.timeStamp - down.timeStamp < LONG_PRESS && moved <= ROLL) press(button, down.when);
    else shake(button);
  }
}, { passive: false });

addEventListener("touchcancel", ({ changedTouches }) => [...changedTouches].forEach((it) => touches.delete(it.identifier)));
addEventListener("contextmenu", (event) => event.target.closest("button, .card") && event.preventDefault());

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-press]")) press(button, seen());
  else if (button?.dataset.answer) join(JSON.parse(button.dataset.answer));
  else if (button?.dataset.language) switchLanguage(button.dataset.language);
});

addEventListener("keydown", (event) => {
  document.body.classList.remove("touched");
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key === "Escape") closeButton()?.click();
});

// The table counts an emoji as one character, where `maxlength` would count two.
const typedIn = (field) => [...field.value].slice(0, field.dataset.limit).join("");

addEventListener("input", ({ target, isComposing }) => {
  if (!isComposing && target.value !== typedIn(target)) target.value = typedIn(target);
  if ("draft" in target.dataset) keep({ [draftIn(target)]: typedIn(target) });
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const [form, field] = [event.target, event.target.querySelector("input")];
  if ("answer" in form.dataset) return join({ [field.name]: typedIn(field) });
  sendInput({ type: "text", key: form.key, text: typedIn(field) });
  field.value = "";
  delete kept[draftIn(field)];
});
