// On arriving from a search: highlight its terms in the section, and keep the first one in view.
(() => {
  const { bestPassage, isSmall, pieces, termsOf } = window.BookSearch;
  const { leftOut, passages } = document.currentScript.dataset;
  const HEADINGS = "h1, h2, h3, h4, h5, h6, dt";

  const url = new URL(location);
  if (!url.searchParams.has("find")) return;
  const terms = url.searchParams.get("find").split(" ");
  url.searchParams.delete("find"); // so that a reload, or Back, keeps the reader's place
  history.replaceState(history.state, "", url);
  const target = document.querySelector(`.bd-article [id="${CSS.escape(url.hash.slice(1))}"]`);
  if (!target) return;
  const heading = target.matches("dt") ? target : (target.querySelector(HEADINGS) ?? target);
  const body = target.matches("dt") ? target.nextElementSibling : target;

  /** The text nodes and the formulas that the index has read, each with its text there. */
  function* parts(node) {
    if (node.nodeType === Node.TEXT_NODE) yield [node, node.data];
    else if (node.nodeType !== Node.ELEMENT_NODE || node.matches(leftOut)) return;
    else if (node.matches(".math")) yield [node, `\ue000${node.textContent}\ue001`];
    else for (const child of [...node.childNodes]) yield* parts(child);
  }

  const termsIn = (block) => termsOf(Array.from(parts(block), ([, text]) => text).join(" "));

  function highlight(node, text) {
    for (const piece of pieces(text).reverse()) {
      if (!piece.terms.some((term, n) => terms.includes(term) && !isSmall(piece.words[n])))
        continue;
      const span = document.createElement("span");
      span.className = "highlighted"; // Sphinx's class, which Escape takes away
      const range = new Range();
      if (piece.tex === null) {
        range.setStart(node, piece.start);
        range.setEnd(node, piece.end);
      } else range.selectNode(node);
      range.surroundContents(span);
    }
  }

  // A subsection, or a class's method, is a result of its own.
  const isOwn = (block) =>
    !block.closest(leftOut) &&
    block.closest(`section:has(> :is(${HEADINGS})), dt.sig[id] + dd, .glossary > dd`) === body;
  const blocks = [heading, ...[...body.querySelectorAll(passages)].filter(isOwn)];
  const prose = blocks.filter((block) => !block.matches("pre"));
  const best = (among) => among[bestPassage(among.map(termsIn), terms)];
  const passage = best(prose) ?? best(blocks) ?? heading;
  for (const block of blocks) for (const part of [...parts(block)]) highlight(...part);
  const word = passage.querySelector(".highlighted") ?? passage;

  function place() {
    heading.scrollIntoView({ block: "start", behavior: "instant" });
    const { bottom, right } = word.getBoundingClientRect();
    if (bottom > innerHeight * 0.85 || right > innerWidth) {
      word.scrollIntoView({ block: "center", behavior: "instant" });
    }
  }

  // Formulas and figures move the text as they are laid out. Follow it until the reader takes over.
  const layout = new ResizeObserver(place);
  const done = new AbortController();
  done.signal.onabort = () => layout.disconnect();
  layout.observe(target.closest(".bd-article"));
  for (const type of ["wheel", "pointerdown", "keydown", "hashchange"]) {
    addEventListener(type, () => done.abort(), { capture: true, passive: true });
  }
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    // The browser's own jump to the anchor may have come last.
    requestAnimationFrame(() => done.signal.aborted || place());
    setTimeout(() => done.abort(), 2000);
  });
})();
