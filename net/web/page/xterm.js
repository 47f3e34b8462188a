// Gets xterm.js out of textual-serve's script. Every use of either's private names is here.

export async function buildTerminal(options, selectable) {
  const script = Object.assign(document.createElement("script"), { src: "/textual.js" });
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  // Under an emulated pixel ratio, this makes xterm.js draw at the wrong size.
  delete window.ResizeObserverEntry?.prototype.devicePixelContentBoxSize;

  // The script exports nothing, and its session would connect once and never again.
  // So catch that session as it sets its first field of this name.
  let session;
  Object.defineProperty(Object.prototype, "websocket_url", {
    configurable: true,
    set() {
      delete Object.prototype.websocket_url;
      session = this;
      this.connect = this.fit = () => {};
      // WebGL is slow to start, and the canvas addon takes over anyway. What people write is never a link.
      const standIn = { activate: (terminal) => (terminal.options = options), dispose() {} };
      for (const addon of ["webglAddon", "weblinksAddon"]) {
        Object.defineProperty(this, addon, { get: () => ({ ...standIn }), set() {} });
      }
    },
  });
  window.onload();
  window.onload = null;
  session.socket = { send() {} };
  const layers = session.canvasAddon._renderer._renderLayers;
  for (const layer of layers.splice(selectable ? 2 : 1)) layer.dispose(); // text, selection, links, cursor
  paintOnlyChanges(session.terminal, layers[0]);
  paintDirectly(layers[0]);
  return session.terminal;
}

// xterm.js repaints every row from the first that changed to the last, which for a flip is most of the screen.
function paintOnlyChanges(terminal, layer) {
  const [paint, clear] = [layer.handleGridChanged.bind(layer), layer._clearAll.bind(layer)];
  const painted = new Map();
  layer.handleGridChanged = (first, last) => {
    for (let y = first; y <= last; y++) {
      const cells = terminal.buffer.active.getLine(y)._line._data;
      if (looksSame(cells, painted.get(y))) continue;
      painted.set(y, cells.slice());
      paint(y, y);
    }
  };
  layer._clearAll = () => {
    painted.clear();
    clear();
  };
  // A phone may throw a hidden page's canvas away.
  layer.canvas.addEventListener("contextrestored", () => {
    layer._clearAll();
    terminal.refresh(0, terminal.rows - 1);
  });
}

// A cell is three numbers. The first is its letter, unless a bit says that a longer text is kept elsewhere.
function looksSame(cells, before) {
  for (let at = 0; at < cells.length; at++) {
    if (cells[at] !== before?.[at] || (at % 3 === 0 && cells[at] & (1 << 21))) return false;
  }
  return true;
}

// xterm.js first copies each letter, in each pair of colours, to an atlas. That is half of a new screen's time.
function paintDirectly(layer) {
  const [viaAtlas, font, pen] = [layer._drawChars.bind(layer), layer._getFont.bind(layer), layer._ctx];
  layer._drawChars = (cell, x, y) => {
    const effect = cell.isInverse() || cell.isUnderline() || cell.isDim() || cell.isStrikethrough();
    if (!effect && !cell.getChars().trim()) return;
    if (effect || !cell.isFgRGB()) return viaAtlas(cell, x, y);
    layer._getFont = () => font(cell.isBold(), cell.isItalic());
    pen.save();
    pen.fillStyle = `#${cell.getFgColor().toString(16).padStart(6, 0)}`;
    layer._fillCharTrueColor(cell, x, y);
    pen.restore();
  };
}
