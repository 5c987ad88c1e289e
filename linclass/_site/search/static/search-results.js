// The list of results, on the search page and in the theme's dialog, renewed as the reader types.
(() => {
  const { find, pieces } = window.BookSearch;
  const ROOT = document.documentElement.dataset.content_root;
  const LONGEST_QUERY = 200;
  const AT_A_TIME = 10;
  const EXCERPT = 220; // characters, roughly

  const dialog = document.getElementById("pst-search-dialog");
  const onPage = document.querySelector(".bd-search-container #search-results");
  const input = (onPage?.parentNode ?? dialog)?.querySelector("input[name=q]");
  if (!input) return;

  function element(name, properties, ...children) {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  }

  const status = element("p", { className: "search-summary", role: "status" });
  const list = element("ul", { className: "search" });
  const more = element("button", { type: "button", hidden: true }, "Show more");
  const box = onPage ?? dialog.appendChild(element("div", { id: "search-results" }));
  box.append(status, list, more);
  box.classList.add("section-search", "mathjax_ignore");

  const scripts = new Map();
  function load(file) {
    const fetchIt = (onload, onerror) =>
      document.head.append(element("script", { src: `${ROOT}_static/${file}`, onload, onerror }));
    if (!scripts.has(file)) scripts.set(file, new Promise(fetchIt));
    return scripts.get(file).catch((error) => {
      scripts.delete(file); // so that the next search tries again
      throw error;
    });
  }

  /** Until it is typeset, a formula shows as "…". */
  async function typeset(formulas) {
    if (!formulas.length) return;
    if (!window.MathJax?.startup?.promise) {
      window.MathJax = { startup: { typeset: false }, options: { enableMenu: false } };
      await load("mathjax/tex-chtml.js").catch(() => {});
    }
    await window.MathJax.startup.promise;
    await window.MathJax.typesetPromise?.(formulas.filter((each) => each.isConnected));
    for (const each of formulas) each.querySelector("mjx-container")?.removeAttribute("tabindex");
  }

  const matches = (piece, terms) => piece.terms.some((term) => terms.includes(term));

  /** A text as nodes, with the terms highlighted. */
  function marked(text, terms) {
    const nodes = [];
    let end = 0;
    for (const piece of pieces(text)) {
      const isMatch = matches(piece, terms);
      if (piece.tex === null && !isMatch) continue;
      const shown = piece.tex === null ? text.slice(piece.start, piece.end) : `\\(${piece.tex}\\)`;
      const span = element("span", {}, shown);
      span.classList.toggle("highlighted", isMatch);
      span.classList.toggle("search-formula", piece.tex !== null);
      nodes.push(text.slice(end, piece.start), span);
      end = piece.end;
    }
    return [...nodes, text.slice(end)];
  }

  /** From the start of the sentence that has most terms, if that is near, and never mid-formula. */
  function excerpt(text, terms) {
    const all = pieces(text);
    if (!all.length) return text;
    const hits = all.filter((piece) => matches(piece, terms));
    const near = (hit) => hits.filter(({ start }) => start >= hit.start && start < hit.start + 100);
    const variety = hits.map((hit) => new Set(near(hit).flatMap((each) => each.terms)).size);
    const hit = hits[variety.indexOf(Math.max(...variety))] ?? all[0];
    const before = all.filter(({ start }) => start <= hit.start && start > hit.start - EXCERPT / 2);
    const opens = ({ start }) => /[.?!] $/.test(text.slice(start - 2, start));
    const sentence = before[0] === all[0] ? { start: 0 } : before.findLast(opens);
    const { start } = sentence ?? before[0];
    const last = all.find((piece) => piece.end > start + EXCERPT && piece.end >= hit.end);
    const end = last && text.length > last.end + 40 ? last.end : text.length;
    return `${sentence ? "" : "… "}${text.slice(start, end)}${end < text.length ? " …" : ""}`;
  }

  function item({ address, page, title, passage }, terms) {
    const href = ROOT + address.replace("#", `?${new URLSearchParams({ find: terms.join(" ") })}#`);
    return element(
      "li",
      {},
      element("a", { href }, ...marked(title, terms)),
      page === title ? "" : element("p", { className: "search-page" }, ...marked(page, [])),
      passage && element("p", { className: "context" }, ...marked(excerpt(passage, terms), terms)),
    );
  }

  function showMore({ found, terms }) {
    const items = found.splice(0, AT_A_TIME).map((each) => item(each, terms));
    list.append(...items);
    more.hidden = !found.length;
    typeset(items.flatMap((each) => [...each.querySelectorAll(".search-formula")]));
    return items;
  }

  function show(message, results = { found: [] }) {
    window.MathJax?.typesetClear?.([list]);
    list.replaceChildren();
    status.textContent = message;
    box.classList.toggle("empty", !message);
    box.scrollTop = 0;
    showMore(results);
    more.onclick = () => showMore(results)[0].querySelector("a").focus();
  }

  async function search() {
    try {
      if (!window.BookSearch.entries) show("Searching…");
      await load("search-index.js");
    } catch {
      return show("The search could not be loaded. Check your connection, and type again.");
    }
    const query = input.value.trim();
    if (!query) return show("");
    if (query.length > LONGEST_QUERY) {
      return show(`That is too long. Search for a few words, up to ${LONGEST_QUERY} characters.`);
    }
    const results = find(query);
    const count = results.found.length;
    const advice = results.terms.length
      ? "Check the spelling, or try fewer words."
      : "Try a topic, such as “smoothing”.";
    if (!count) return show(`Nothing found for “${query}”. ${advice}`);
    show(`${count} ${count === 1 ? "result" : "results"} for “${query}”`, results);
  }

  let timer;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // So that Back, from a result, returns to these results.
      if (onPage) history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
      search();
    }, 150);
  });

  box.parentNode.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [input, ...list.querySelectorAll("a")];
    const next = stops.includes(event.target) && stops[stops.indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });

  show("");
  // Sphinx calls this when a page's address has a query.
  // biome-ignore lint/correctness/noUndeclaredVariables: a constant of Sphinx's searchtools.js
  Search.performSearch = search;
})();
