// What is wrong with the layout of the television as it stands, in words.
() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const box = (node) => node.getBoundingClientRect();
  const parts = shown(".marquee, .pantry, .counter, .piles, .wildcards, .flips, .places > li, .talk, .foot");
  const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const faults = [];
  for (const part of parts) {
    if (box(part).right > innerWidth || box(part).bottom > innerHeight) faults.push(`out of sight: ${part.className}`);
    if (parts.some((it) => it !== part && overlap(box(it), box(part)))) faults.push(`overlaps: ${part.className}`);
  }
  for (const it of shown(".marquee, .places > li, .talk, main .items")) {
    const isCut = it.scrollWidth > it.clientWidth + 2 || it.scrollHeight > it.clientHeight + 2;
    if (isCut) faults.push(`cut off: ${it.className} in ${it.parentNode.className}`);
  }
  const area = parts.reduce((sum, part) => sum + box(part).width * box(part).height, 0);
  return area < 0.85 * innerWidth * innerHeight ? [...faults, "not filled"] : faults;
}
