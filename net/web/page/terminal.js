// The terminal on the page: its size, taps and swipes, and the field that stands in for it on a phone.

import { buildTerminal } from "./xterm.js";

const LAYOUTS = [[80, 24], [44, 34]]; // the fewest columns and rows that the screens need, wide or upright
const LARGEST = [400, 150];
const FONTS = "ui-monospace, Menlo, 'Cascadia Mono', Consolas, 'DejaVu Sans Mono', monospace";
// The OSC sequences that the app sends (kitchen_tui/ui/terminal/browser.py).
const GROUND = 11; // the theme's background, for the few pixels around the cells
const TYPING = 7770; // JSON when a text field has the focus, and empty when none has
const SETTINGS = 7771; // to keep in this browser, and hand back on each connection

export const touch = matchMedia("(pointer: coarse)").matches;
const box = document.getElementById("terminal");
const bar = document.getElementById("typing");
const field = document.getElementById("text");

export async function openTerminal(send, kept) {
  const terminal = (box.terminal = await buildTerminal({ fontFamily: FONTS, fontSize: fit().fontSize }, !touch));
  const type = (text) => send({ type: "keys", text });
  terminal.onData(type);
  terminal.onTitleChange((title) => (document.title = title));
  terminal.onBell(() => navigator.vibrate?.(200));
  terminal.parser.registerOscHandler(SETTINGS, (settings) => Boolean((kept.settings = settings)));
  terminal.parser.registerOscHandler(GROUND, (colour) => Boolean((box.style.background = colour)));
  const refit = () => {
    if (!bar.hidden) return; // a keyboard must not shrink the board
    const { fontSize, columns, rows } = fit();
    terminal.options.fontSize = fontSize;
    terminal.resize(columns, rows);
    send({ type: "resize", columns, rows });
  };
  addEventListener("resize", refit);
  if (touch) {
    terminal.textarea.inputMode = "none";
    takeTouches(terminal, type);
    offerField(terminal, type, refit);
  }
  refit();
  return terminal;
}

// The largest type at which one of the layouts fits, with its cells measured as xterm.js measures them.
// It needs no terminal, so the host can start this guest's process while the terminal is still loading.
export function fit() {
  const ruler = document.createElement("canvas").getContext("2d");
  const cells = (fontSize) => {
    ruler.font = `${fontSize}px ${FONTS}`;
    const { width, fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = ruler.measureText("W");
    const pixels = devicePixelRatio;
    const columns = Math.floor((box.clientWidth * pixels) / Math.floor(width * pixels));
    const rows = Math.floor((box.clientHeight * pixels) / Math.ceil((above + below || 1.2 * fontSize) * pixels));
    return { fontSize, columns: Math.min(columns, LARGEST[0]) || 1, rows: Math.min(rows, LARGEST[1]) || 1 };
  };
  const room = ({ columns, rows }) => Math.max(...LAYOUTS.map(([x, y]) => Math.min(columns / x, rows / y)));
  let best = cells(Math.ceil(20 * room(cells(20))) + 2);
  while (room(best) < 1 && best.fontSize > 6) best = cells(best.fontSize - 0.5);
  return best;
}

// A tap is a click and a swipe is the wheel. Left to the browser, a tap could zoom or raise the keyboard.
function takeTouches(terminal, type) {
  const cellAt = ({ clientX, clientY }) => {
    const { left, top, width, height } = box.querySelector(".xterm-screen").getBoundingClientRect();
    const along = (part, cells) => Math.max(1, Math.min(cells, Math.ceil(part * cells)));
    return [along((clientX - left) / width, terminal.cols), along((clientY - top) / height, terminal.rows)];
  };
  let start, row, swiping;
  const on = (name, handle) =>
    box.addEventListener(name, (event) => {
      event.preventDefault();
      handle(cellAt(event.changedTouches[0]), event);
    }, { passive: false });
  on("touchstart", (cell, event) => ([start, row, swiping] = [cell, cell[1], event.touches.length > 1]));
  on("touchmove", ([x, y]) => {
    swiping ||= Math.abs(x - start[0]) > 3;
    if (Math.abs(y - row) < 2) return;
    type(`\x1b[<${y > row ? 64 : 65};${start.join(";")}M`);
    [row, swiping] = [y, true];
  });
  on("touchend", () => swiping || type(`\x1b[<0;${start.join(";")}M\x1b[<0;${start.join(";")}m`));
}

// A phone types into an ordinary field, with its own corrections, and the app's field mirrors it.
function offerField(terminal, type, refit) {
  field.oninput = () => type(`\x1b[200~${field.value}\x1b[201~`);
  terminal.parser.registerOscHandler(TYPING, (json) => {
    bar.hidden = !json;
    if (json) {
      const { value, hint, limit } = JSON.parse(json);
      Object.assign(field, { value, placeholder: hint, ariaLabel: hint, maxLength: limit || 1000 });
      field.focus();
    } else {
      field.blur();
      refit();
    }
    return true;
  });
  bar.onsubmit = (event) => {
    event.preventDefault();
    type("\r");
  };
  document.getElementById("cancel").onclick = () => type("\x1b");
}
