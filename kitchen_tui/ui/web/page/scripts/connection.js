// Joins the table, and comes back after a drop. It starts the page, so it is the last script.

const BEAT = 500; // milliseconds between pings, and between tries at a host that is out of reach
const SILENCE = 3000; // an open socket that says nothing for this long is dead
const HANDSHAKE = 10000; // closing a socket that is still connecting can break all of Safari's
const OUT_OF_REACH = "The table is out of reach. Reconnecting…"; // until the host has given its own words

const tab = random();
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
  openStorage();
  const name = new URLSearchParams(location.search).get("name")?.trim().slice(0, 100);
  const brought = new URLSearchParams(location.hash.slice(1));
  const [ticket, settings] = [brought.get("ticket")?.slice(0, 100), brought.get("settings")?.slice(0, 1000)];
  if (ticket) keep({ ticket, left: "", ...(settings && { settings }) });
  history.replaceState(history.state, "", location.pathname); // a link that is passed on must not carry these
  addEventListener("pagehide", hangUp);
  for (const event of ["pageshow", "online", "visibilitychange"]) addEventListener(event, beat);
  setInterval(beat, BEAT);
  join(name ? { name } : {});
}

if (document.prerendering) document.addEventListener("prerenderingchange", start, { once: true });
else start();
