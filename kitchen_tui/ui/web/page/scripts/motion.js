// What a style sheet cannot move by itself: cards between places, a shake and a countdown.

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
