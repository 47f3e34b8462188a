// What is wrong with the layout of the page as it stands, in words. `scrolls` is for very large text.
(scrolls) => {
  const faults = [];
  const box = (node) => node.getBoundingClientRect();
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility({ visibilityProperty: true }));
  const fault = (node, what) => faults.push(`${what}: ${node.className} "${node.textContent.slice(0, 40)}"`);
  const within = (inner, outer) =>
    inner.left > outer.left - 1 && inner.right < outer.right + 1 && inner.top > outer.top - 1 && inner.bottom < outer.bottom + 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);

  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const target of shown("button:not(.tile), input")) {
    if (Math.min(box(target).width, box(target).height) < 43.5) fault(target, "too small for a thumb");
  }
  for (const words of shown(".key, .status, .chip, .chip bdi, .row, .seat, .how li, h2")) {
    const isHidden = box(words).width <= 1, isHeading = words.matches(".panel h2") && box(words).width > box(words).height;
    const isCut = words.scrollWidth > words.clientWidth + 1 || words.scrollHeight > words.clientHeight + 3;
    if (isCut && !isHidden && !isHeading) fault(words, "cut off");
  }
  for (const part of shown(".card .need, .card .slot")) {
    if (!within(box(part), box(part.closest(".body")))) fault(part.closest(".card"), "spills out of its card");
  }
  for (const food of shown(".board .card .food")) {
    if (Math.min(box(food).width, box(food).height) < 17) fault(food.closest(".card"), "a picture is too small");
  }
  for (const mark of shown(".card:has(.stamp) .need .mark")) {
    if (box(mark).top < box(mark.closest(".card").querySelector(".stamp")).bottom - 1) fault(mark.closest(".card"), "its stamp hides a tick");
  }
  const names = shown(".chip bdi").map((name) => name.textContent);
  if (new Set(names).size < names.length) faults.push(`two scores read the same: ${names}`);

  for (const needed of shown(scrolls ? ".foot" : ".foot, header, .board:not(.over) main > .panel")) {
    if (!within(box(needed), screen)) fault(needed, "out of sight");
  }
  for (const hand of scrolls ? [] : shown("main > :is(.hand, .panel.recipe, .spare)")) {
    if (box(hand).bottom - box(shown(".foot")[0]).top > 0.3 * box(hand).height && box(hand).right > box(shown(".foot")[0]).left) {
      fault(hand, "under the foot");
    }
  }
  return faults;
}
