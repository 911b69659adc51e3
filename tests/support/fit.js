// Finds what does not fit on the screen as it is: see fit.py. The file is one expression, a function.
() => {
  const FINGER = 44;
  /** A name of up to so many letters is never cut, and a longer one keeps at least so many ems. */
  const [SHORT_NAME, LEAST_OF_A_NAME] = [7, 3.4];
  /** None of these may lie over another. */
  const TABLE_PARTS = `.standing, .trump-plate, .bar .round, .bar .tags li, .bar .why, .notice, .plate, .bubble,
    .portrait .avatar, .slot .card, .upcard [data-card], .hand .card, .note p, .line > *, .bid-box, .lookups button,
    .tools button, .result .paper, :is(.callout, #news, #connection, #toast) > *`;
  /** These must be in view without scrolling. */
  const MAIN_BUTTONS = `.table button:not(.card, .story *, .rematch *), dialog > header button, dialog .actions button,
    .turn-call button, .play-now button, .start button, .door .primary, .callout button`;

  const found = new Set();
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const scope = dialog ?? document.body;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const memo = (compute, known = new Map()) => (node) => known.get(node) ?? known.set(node, compute(node)).get(node);
  const style = memo((node) => getComputedStyle(node));
  const box = memo((node) => node.getBoundingClientRect());
  const called = (node) => {
    const words = (node.textContent || node.getAttribute("aria-label") || "").trim().slice(0, 30);
    return `${node.closest("[class]")?.getAttribute("class")} "${words}"`;
  };
  const isShown = memo(
    (node) =>
      node.checkVisibility({ visibilityProperty: true }) &&
      !node.closest(".unseen, [inert], .confetti, .display, svg, option") &&
      style(node).clipPath === "none",
  );
  const all = (selector) => [...scope.querySelectorAll(selector)].filter(isShown);
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const meet = (a, b, slack = 1) => {
    const { left, top, right, bottom } = common(a, b);
    return right - left > slack && bottom - top > slack;
  };
  const outAcross = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
  const outDown = (inner, outer) => inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
  const pairs = (items) => items.flatMap((one, i) => items.slice(i + 1).map((other) => [one, other]));
  /** What scrolls passes under what is fixed, so only text in the same layer can be said to overlap. */
  const layer = memo((node) =>
    node === scope || ["fixed", "sticky"].includes(style(node).position) ? node : layer(node.parentElement),
  );

  function checkScrolling() {
    const page = document.documentElement;
    if (page.scrollWidth > innerWidth) found.add("the page scrolls sideways");
    if (document.querySelector(".table") && page.scrollHeight > innerHeight) found.add("the table scrolls");
    for (const node of all("dialog .body, .story, .rematch"))
      if (node.scrollWidth > node.clientWidth + 1) found.add(`scrolls sideways: ${called(node)}`);
  }

  /** The part of a line of text that is seen. It notes a line that is cut, or that spills from its button. */
  function seenPart(node, line) {
    let [seen, scrollsAcross, scrollsDown] = [line, false, false];
    for (let outer = node; outer !== document.body; outer = outer.parentElement) {
      const { overflowX, overflowY, textOverflow, fontSize } = style(outer);
      const frames = outer.matches("button, .plate, .bubble, th, td");
      if (overflowX === "visible" && overflowY === "visible") {
        if (frames && outAcross(seen, box(outer))) found.add(`spills: ${called(node)}`);
        continue;
      }
      scrollsAcross ||= overflowX === "auto";
      scrollsDown ||= overflowY === "auto";
      const isLongName = outer.matches(".name-label > *") && [...outer.textContent].length > SHORT_NAME;
      const mayEnd = isLongName && textOverflow === "ellipsis" && box(outer).width >= LEAST_OF_A_NAME * parseFloat(fontSize);
      const cutAcross = textOverflow === "ellipsis" ? outer.scrollWidth > outer.clientWidth : outAcross(seen, box(outer));
      if ((cutAcross && !scrollsAcross && !mayEnd) || (outDown(seen, box(outer)) && !scrollsDown))
        found.add(`cut: ${called(node)}`);
      seen = common(seen, box(outer));
      if (seen.right <= seen.left || seen.bottom <= seen.top) return null;
    }
    if (outAcross(seen, screen)) found.add(`off the screen: ${called(node)}`);
    return seen;
  }

  function checkText() {
    const lines = [];
    const range = document.createRange();
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    for (let text = walker.nextNode(); text; text = walker.nextNode()) {
      const node = text.parentElement;
      if (!text.data.trim() || !isShown(node)) continue;
      range.selectNodeContents(text);
      const rects = [...range.getClientRects()].filter(({ width }) => width > 1);
      // A line's box is taller than its letters.
      const half = parseFloat(style(node).fontSize) * 0.38;
      for (const { left, right, top, bottom } of rects) {
        const middle = (top + bottom) / 2;
        const seen = seenPart(node, { left, right, top: middle - half, bottom: middle + half });
        if (seen) lines.push({ node, text, seen });
      }
      if (rects.length < 2 || node.closest("code")) continue;
      for (const word of text.data.matchAll(/(?<![\p{L}\p{N}])[\p{L}\p{N}]{2,15}(?![\p{L}\p{N}])/gu)) {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        const tops = [...range.getClientRects()].filter(({ width }) => width > 1).map(({ top }) => top);
        if (Math.max(...tops) - Math.min(...tops) > half) found.add(`broken word "${word[0]}": ${called(node)}`);
      }
    }
    lines.sort((one, other) => one.seen.top - other.seen.top);
    for (const [i, one] of lines.entries())
      for (let next = i + 1; lines[next]?.seen.top < one.seen.bottom; next++) {
        const other = lines[next];
        if (one.text !== other.text && meet(one.seen, other.seen) && layer(one.node) === layer(other.node))
          found.add(`overlap: ${called(one.node)} and ${called(other.node)}`);
      }
  }

  function checkTable() {
    const table = document.querySelector(".table");
    if (!table) return;
    // The foot of a card in the hand may sink behind the table's edge.
    const place = (node) => (node.matches(".hand .card") ? common(box(node), { ...screen, bottom: box(node.parentElement).bottom }) : box(node));
    const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
    const parts = all(TABLE_PARTS).filter((node) => box(node).height > 0);
    const heap = (node) => node.closest(".hand, .trick") ?? node;
    for (const [one, other] of pairs(parts))
      if (heap(one) !== heap(other) && meet(place(one), place(other), 3))
        found.add(`covers: ${called(one)} and ${called(other)}`);
    for (const node of parts)
      if (table.contains(node) && (outAcross(box(node), box(table)) || outDown(place(node), box(table))))
        found.add(`off the table: ${called(node)}`);
    for (const card of all(".slot .card, .upcard [data-card]"))
      if (card.offsetWidth < 26) found.add("a card on the felt is too small to read");
    const edges = all(".hand .card").map(box);
    if (edges.some((edge, i) => i && edge.x - edges[i - 1].x < 34)) found.add("a narrow card in the hand");
  }

  function checkButtons() {
    for (const node of all(MAIN_BUTTONS)) {
      const { x, y, width, height } = box(node);
      const covered = !node.contains(document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 16)));
      if (covered || outAcross(box(node), screen) || outDown(box(node), screen)) found.add(`out of view: ${called(node)}`);
    }
    for (const control of all("button:not(.card), a[href], select, summary, input, textarea")) {
      if (style(control).display === "inline") continue;
      const { offsetWidth, offsetHeight } = control.closest("label") ?? control;
      if (Math.min(offsetWidth, offsetHeight) < FINGER) found.add(`too small to touch: ${called(control)}`);
    }
  }

  function checkTextSize() {
    const probe = document.body.appendChild(document.createElement("span"));
    probe.style.fontSize = "medium";
    const [asked, given] = [probe, document.body].map((node) => parseFloat(style(node).fontSize));
    probe.remove();
    if (asked > 16 && given <= 16) found.add("the page ignores the browser's text size");
  }

  checkTextSize();
  checkScrolling();
  checkText();
  checkTable();
  checkButtons();
  return [...found];
};
