// Puts the elements that the host sends into the document. It knows nothing of the games.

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
  catchBack();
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
