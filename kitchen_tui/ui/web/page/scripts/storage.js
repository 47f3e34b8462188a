// What this browser remembers: its token, name and settings, and any half-typed line.

const random = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");
let kept; // the browser's storage, or a plain object where there is none

function openStorage() {
  try {
    kept = localStorage;
    kept.token ||= random();
  } catch {
    kept = { token: random() }; // with storage blocked, the seat lasts as long as this page does
  }
}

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
