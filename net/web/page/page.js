// Asks a name once, and then keeps this browser in its seat. net/web/connection.py defines the messages.

import { fit, openTerminal, touch } from "./terminal.js";

const BEAT = 500; // milliseconds between pings, and between tries at a host that is out of reach
const SILENT_BEATS = 4;
const MESSAGE_TOO_BIG = 1009;
const REPLACED = "Your seat is now open in a newer tab.";

const $ = (id) => document.getElementById(id);
const random = () => Array.from(crypto.getRandomValues(new Uint8Array(32)), (n) => (n & 15).toString(16)).join("");
const kept = storage();
const tab = random();
let socket, opening, silence = 0, wanted = false, reconnecting = false;

// With storage blocked, the seat lasts as long as this page does.
function storage() {
  try {
    localStorage.token ||= random();
    return localStorage;
  } catch {
    return { token: random() };
  }
}

function say(sentence, button) {
  $("notice").hidden = !sentence;
  $("sentence").textContent = sentence;
  $("again").textContent = button;
  $("again").hidden = !button;
  if (sentence) {
    $("typing").hidden = true;
    document.title = "Kitchen";
  }
}

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function hangUp() {
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
}

function lose(sentence = "The table is out of reach. Reconnecting… Check that you are on the host's Wi-Fi.") {
  hangUp();
  say(sentence);
}

function stop(sentence, button = "Join again") {
  wanted = false;
  hangUp();
  say(sentence, button);
}

function join() {
  kept.tab = tab;
  [wanted, reconnecting] = [true, false];
  say("Taking your seat…");
  connect();
}

function connect() {
  silence = 0;
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    const { token, name, table, settings } = kept;
    const [secret, { columns, rows }] = [location.pathname.slice(1), fit()];
    send({ type: "hello", token, name, table: table || null, secret, columns, rows, touch, settings, reconnecting });
    // No sooner, so that the terminal loads while the host starts this guest's process.
    opening ||= openTerminal(send, kept).catch((fault) => {
      if (fault instanceof Error) throw fault; // anything else is a download that failed
      opening = null;
      if (wanted) lose();
    });
  };
  socket.onclose = ({ code }) => (code === MESSAGE_TOO_BIG ? stop("That was too much text at once.") : lose());
  socket.onmessage = ({ data }) => {
    silence = 0;
    if (typeof data === "string") return hear(JSON.parse(data));
    opening.then((terminal) => terminal && draw(terminal, data));
  };
}

function draw(terminal, data) {
  terminal.write(new Uint8Array(data));
  if (!socket || $("notice").hidden) return;
  say("");
  dispatchEvent(new Event("resize")); // one that came while the guest was typing has been put off
  if (!touch) terminal.focus();
}

function hear({ type, table, code, sentence }) {
  if (type === "place") [kept.table, reconnecting] = [table, true];
  else if (type !== "end") return;
  else if (code === "closed") lose(`${sentence} If it opens again, this page takes you back.`);
  else if (code === "dropped") lose();
  else if (code === "replaced") stop(REPLACED, "Play here");
  else stop(sentence);
}

// Browsers slow down a page whose WebSockets keep failing, so find the host with a plain request first.
async function retry() {
  const answer = await fetch("/", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout?.(3 * BEAT) })
    .catch(() => null);
  if (answer?.ok && wanted && !socket && kept.tab === tab) connect();
}

function beat() {
  if (socket && ++silence > SILENT_BEATS) lose();
  probe();
}

// A socket that has slept has probably died, so it gets less time to answer.
function wake() {
  silence = Math.max(silence, SILENT_BEATS - 2);
  probe();
}

function probe() {
  if (!wanted) return;
  if (socket) send({ type: "ping" });
  else if (kept.tab !== tab) stop(REPLACED, "Play here"); // a tab that wakes must not take the seat back
  else retry();
}

function askName() {
  say("");
  $("naming").hidden = false;
  $("name").focus();
  return new Promise((resolve) => {
    $("naming").onsubmit = (event) => {
      event.preventDefault();
      $("name").blur();
      $("naming").hidden = true;
      resolve($("name").value);
    };
  });
}

const given = new URLSearchParams(location.search).get("name")?.trim().slice(0, 100);
history.replaceState(null, "", location.pathname); // a link that is passed on must not carry the name
(async () => {
  kept.name = given || kept.name || (await askName());
  $("again").onclick = () => {
    kept.table = "";
    join();
  };
  addEventListener("pagehide", () => wanted && lose("Taking your seat…"));
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  setInterval(beat, BEAT);
  join();
})();
