// Shows the elements that the host sends, and sends back what is pressed. It knows nothing of the games.
// net/web/messages.py defines what goes out, and kitchen_tui/ui/web/ what comes in.

const BEAT = 500; // milliseconds between pings, and between tries at a host that is out of reach
const SILENCE = 3000; // an open socket that says nothing for this long is dead
const HANDSHAKE = 10000; // closing a socket that is still connecting can break all of Safari's
const LONG_PRESS = 800;
const ECHO = 800; // the longest gap in a slow double tap
const SLIP = 14; // pixels that a finger may move during a tap
const ROLL = 28; // and where nothing can scroll
const OUT_OF_REACH = "The table is out of reach. Reconnecting…"; // until the host has given its own words

const random = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");
const tab = random();
let kept; // what this browser remembers

function keep(values) {
  for (const [name, value] of Object.entries(values)) {
    try {
      kept[name] = value;
    } catch {
      kept = { ...kept, [name]: value }; // the storage is full
    }
  }
}

const draftIn = (field) => `draft in ${field.key}`; // the name under which a half-typed line is kept

// Elements

const root = document.getElementById("root");
const elements = new Map([["root", root]]); // by key
const drawings = new Map();
let version = 0;
let drawnAt = 0;
let lastPressed;

function draw(message) {
  for (const [name, svg] of Object.entries(message.drawings ?? {})) {
    drawings.set(name, `data:image/svg+xml,${encodeURIComponent(svg)}`);
  }
  const question = root.querySelector("[role=dialog] [data-draft]");
  if (message.parts) drawParts(message.parts);
  if (message.type === "draw" && question?.isConnected === false) delete kept[draftIn(question)]; // cancelled
  if (message.version) [version, drawnAt] = [message.version, performance.now()];
  if (message.title) document.title = message.title;
  if (message.language) document.documentElement.lang = message.language;
  if (message.looks) document.documentElement.className = message.looks;
  message.sounds?.forEach(sound);
  message.ignored?.forEach((key) => shake(elements.get(key) ?? root.querySelector(".foot")));
  keep(message.keep ?? {});
}

function drawParts(parts) {
  const entries = Object.entries(parts);
  const cardsBefore = entries.some(([key, [, attributes]]) => "data-card" in attributes && !elements.has(key))
    ? [...root.querySelectorAll("[data-card]")].map((card) => [card, card.getBoundingClientRect()])
    : [];
  const [focused, created] = [document.activeElement, []];
  const unfocused = new Set(root.querySelectorAll(":is(h2, input):not([data-focus])"));
  for (const [key, [tag]] of entries) {
    if (elements.get(key)?.localName === tag) continue;
    const element = Object.assign(document.createElement(tag), { key });
    elements.get(key)?.replaceWith(element);
    elements.set(key, element);
    created.push(element);
  }
  for (const [key, part] of entries) update(elements.get(key), part);
  for (const [key, element] of elements) if (!element.isConnected) elements.delete(key);

  for (const element of created) {
    if (kept[draftIn(element)]) element.value = kept[draftIn(element)];
    if (element.dataset.kept) element.textContent = kept[element.dataset.kept] ?? "";
    if (element.dataset.left) countDown(element);
    if ("reveal" in element.dataset) element.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (element.dataset.card && cardsBefore.length) move(element, cardsBefore);
  }
  const wantsFocus = [...root.querySelectorAll("[data-focus]")].find((it) => created.includes(it) || unfocused.has(it));
  if (wantsFocus) wantsFocus.focus({ preventScroll: true });
  else if (focused !== document.body && !focused.checkVisibility?.()) {
    (lastPressed?.isConnected ? lastPressed : root.querySelector(".foot .key"))?.focus({ preventScroll: true });
  }
}

// A part is [tag, attributes, children]. A child is text, a part, or {key} for an element that is sent alone.
function update(element, [, attributes, children]) {
  if (element.dataset.left) return; // a countdown runs by itself
  if ("data-drawing" in attributes) attributes.src = drawings.get(attributes["data-drawing"]);
  for (const name of element.getAttributeNames()) {
    if (!(name in attributes) && name !== "id") element.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") element.style.cssText = value;
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  const spare = [...element.childNodes].filter((node) => !node.key);
  const wanted = children.map((child) => {
    if (child.key) return elements.get(child.key);
    const isText = typeof child === "string";
    const isSame = isText ? spare[0]?.nodeType === Node.TEXT_NODE : spare[0]?.localName === child[0];
    const node = isSame ? spare.shift() : isText ? new Text() : document.createElement(child[0]);
    if (!isText) update(node, child);
    else if (node.data !== child) node.data = child;
    return node;
  });
  // Nodes that stay are never moved, which would lose their focus and their scrolling.
  for (const node of [...element.childNodes]) if (!wanted.includes(node)) node.remove();
  wanted.forEach((node, at) => node === element.childNodes[at] || element.insertBefore(node, element.childNodes[at] ?? null));
}

// Motion and sound

const isStill = () =>
  document.documentElement.classList.contains("still") || matchMedia("(prefers-reduced-motion)").matches;

// A card that has just left one place, or else the deck, flies to where it is now.
function move(card, cardsBefore) {
  const from = cardsBefore.find(([old]) => !old.isConnected && old.dataset.card === card.dataset.card)?.[1];
  const start = from ?? root.querySelector(".card.back")?.getBoundingClientRect();
  const end = card.getBoundingClientRect();
  if (isStill() || !end.width || card.closest(".sheet")) return;
  if (!start) return card.animate({ translate: ["0 1rem", "0 0"], opacity: [0, 1] }, 250);
  const ghost = card.cloneNode(true);
  ghost.inert = true;
  ghost.ariaHidden = "true";
  ghost.style.cssText = `position:fixed;z-index:5;left:${end.x}px;top:${end.y}px;width:${end.width}px;height:${end.height}px`;
  document.body.append(ghost);
  const timing = { duration: 320, easing: "ease-out" };
  card.animate({ opacity: [0, 0] }, timing);
  ghost.animate({ translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"] }, timing).onfinish = () => ghost.remove();
}

function shake(element) {
  const change = isStill() ? { opacity: [0.4, 0.4] } : { translate: ["0", "-5px", "5px", "-3px", "0"] };
  element?.animate(change, 300);
}

function countDown(element) {
  const end = performance.now() + element.dataset.left * 1000;
  const [bar, figure] = ["i", "b"].map((tag) => element.appendChild(document.createElement(tag)));
  const share = element.dataset.left / element.dataset.seconds;
  const easing = isStill() ? `steps(${Math.ceil(element.dataset.left) || 1})` : "linear";
  bar.animate({ scale: [`${share} 1`, "0 1"] }, { duration: end - performance.now(), fill: "forwards", easing });
  (function tick() {
    const left = Math.max(end - performance.now(), 0);
    figure.textContent = Math.ceil(left / 1000);
    element.toggleAttribute("data-urgent", left <= 5000);
    if (left) setTimeout(() => element.isConnected && tick(), left % 1000 || 1000);
  })();
}

// Each sound's notes in hertz, its seconds to a note, its wave, and its buzz in milliseconds.
const SOUNDS = {
  turn: [[660, 880], 0.1, "sine", [80]],
  good: [[784, 988, 1175], 0.07, "triangle", []],
  alarm: [[220, 165, 110], 0.11, "sawtooth", [120, 60, 120]],
  win: [[523, 659, 784, 1047, 784, 1047], 0.13, "triangle", [100, 50, 100, 50, 300]],
};
let audio; // a browser lets it start only during a press

function wakeAudio() {
  audio ??= window.AudioContext && new AudioContext();
  audio?.resume().catch(() => {});
}

// Any press will do, so that the first turn is heard by someone who has only given their name.
for (const event of ["touchend", "click", "submit"]) addEventListener(event, wakeAudio);

function sound(name) {
  const [notes, length, type, buzz] = SOUNDS[name];
  if (!audio) return;
  navigator.vibrate?.(buzz);
  notes.forEach((frequency, at) => {
    const start = audio.currentTime + at * length;
    const [tone, volume] = [new OscillatorNode(audio, { type, frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 2 * length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * length);
  });
}

// Presses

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
  if (event.key === "Escape") root.querySelector(".close")?.click();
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

// The connection

const trouble = document.getElementById("trouble");
let socket, deadline, isWanted, isReconnecting, isSeated, isProbing;
let answers = {}; // to the questions at the door
let unheard = []; // inputs that the host has not acknowledged
let inputs = 0;

function sendInput(input) {
  unheard.push({ ...input, number: ++inputs });
  if (isSeated) socket.send(JSON.stringify(unheard.at(-1)));
}

// To a table that has been handed over. The link ends in a ticket, and a browser keeps settings by address.
const withSettings = (link) => `${link}&settings=${encodeURIComponent(kept.settings ?? "")}`;

function join({ afresh, claim, code, go, ...lasting } = {}) {
  if (go) return location.assign(withSettings(go));
  if (afresh) keep({ table: "", left: "" });
  answers = { ...answers, ...lasting, claim, code };
  keep({ tab, token: kept.token || random() });
  [isReconnecting, unheard] = [false, []];
  knock();
}

// It asks what was last asked, so a new language takes no seat that the page would not have taken.
function switchLanguage(language) {
  answers.language = language;
  knock();
}

function knock() {
  isWanted = true;
  hangUp();
  connect();
}

function connect() {
  const opened = (socket = new WebSocket(`ws://${location.host}/socket`));
  deadline = performance.now() + HANDSHAKE;
  opened.onopen = () => {
    const { token, ticket, name, table, left, settings } = kept;
    const secret = location.pathname.replace(/%\w\w|\W/g, "").slice(0, 100); // less any punctuation that came with it
    const languages = navigator.languages.slice(0, 20);
    const isElsewhere = kept.tab !== tab; // a tab that wakes must not take the seat back
    const hello = { token, ticket, name, table, left, settings, secret, languages, tab, ...answers };
    opened.send(JSON.stringify({ type: "hello", reconnecting: isReconnecting, elsewhere: isElsewhere, ...hello }));
  };
  opened.onclose = lose;
  opened.onmessage = ({ data }) => hear(JSON.parse(data));
}

function hear(message) {
  deadline = performance.now() + SILENCE;
  if (message.type === "pong") return;
  if (message.code === "dropped") return lose();
  showTrouble(false);
  draw(message);
  if (message.type === "end") {
    hangUp();
    isWanted = message.wait;
    answers = { ...answers, claim: null, code: undefined };
    if (message.go) location.replace(withSettings(message.go));
  } else if ("heard" in message) {
    unheard = unheard.filter(({ number }) => number > message.heard);
    if (!isSeated) unheard.forEach((input) => socket.send(JSON.stringify(input)));
    [isSeated, isReconnecting, answers] = [true, true, {}];
  }
}

function hangUp() {
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  [socket, isSeated] = [null, false];
}

function lose() {
  hangUp();
  showTrouble(true);
}

let interrupted; // what had the focus when the trouble began

function showTrouble(isShown) {
  if (trouble.hidden !== isShown) return;
  if (isShown) interrupted = document.activeElement;
  trouble.hidden = !isShown;
  root.inert = isShown;
  trouble.firstChild.textContent = kept.outOfReach || OUT_OF_REACH;
  trouble.lastChild.textContent = kept.rejoinAdvice ?? "";
  (isShown ? trouble : interrupted)?.focus({ preventScroll: true });
}

// Browsers slow down a page whose WebSockets keep failing, so find the host with a plain request first.
async function retry() {
  isProbing = true;
  const signal = AbortSignal.timeout?.(HANDSHAKE / 2);
  const answer = await fetch("/", { method: "HEAD", cache: "no-store", signal }).catch(() => null);
  isProbing = false;
  if (answer?.ok && isWanted && !socket) connect();
}

// A tab that has slept has not been asking, so it asks once more before it gives a socket up.
let lastBeat = 0;
function beat() {
  const now = performance.now();
  if (now - lastBeat > 4 * BEAT) deadline = Math.max(deadline, now + 2 * BEAT);
  lastBeat = now;
  if (socket && now > deadline) lose();
  if (socket?.readyState === WebSocket.OPEN) socket.send('{"type":"ping"}');
  else if (isWanted && !socket && !isProbing) retry();
}

function start() {
  try {
    kept = localStorage;
    kept.token ||= random();
  } catch {
    kept = { token: random() }; // with storage blocked, the seat lasts as long as this page does
  }
  const name = new URLSearchParams(location.search).get("name")?.trim().slice(0, 100);
  const brought = new URLSearchParams(location.hash.slice(1));
  const [ticket, settings] = [brought.get("ticket")?.slice(0, 100), brought.get("settings")?.slice(0, 1000)];
  if (ticket) keep({ ticket, left: "", ...(settings && { settings }) });
  history.replaceState(null, "", location.pathname); // a link that is passed on must not carry these
  addEventListener("pagehide", hangUp);
  for (const event of ["pageshow", "online", "visibilitychange"]) addEventListener(event, beat);
  setInterval(beat, BEAT);
  join(name ? { name } : {});
}

if (document.prerendering) document.addEventListener("prerenderingchange", start, { once: true });
else start();
