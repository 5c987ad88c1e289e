// What is too wide for the column is broken or set smaller, or else scrolls and says that it does.
addEventListener("load", async () => {
  const SMALLEST_EQUATION = 0.72;
  const SMALLEST_TABLE = 0.9; // a phone's tables are small already
  const PAPER = 600; // the pixels left for an equation on A4, beside its number
  const SCROLLERS = `pre, .cell_output .output, .pst-scrollable-table-container, .lc-table,
    .linclass-picture-wide, div.math > mjx-container, span.math`;

  const article = document.querySelector(".bd-article");
  if (!article) return;
  const fittedTo = new WeakMap();
  const lineOf = (math) => math.parentElement.closest(":not(span, a, em, strong)");

  // Each step reads every width before it changes any, so that the page is laid out only once.
  function measureAnew(selector, boxOf) {
    const changed = [...article.querySelectorAll(selector)]
      .map((element) => ({ element, box: boxOf(element), room: boxOf(element).clientWidth }))
      .filter(({ element, room }) => room > 0 && room !== fittedTo.get(element));
    for (const { element, room } of changed) {
      fittedTo.set(element, room);
      element.style.zoom = "";
      element.classList.remove("broken-math");
    }
    return changed.map((each) => ({
      ...each,
      width: each.element.getBoundingClientRect().width,
      number: each.box.querySelector(".eqno")?.offsetWidth ?? 0,
    }));
  }

  function fitEquations() {
    const equations = measureAnew("div.math mjx-math", (math) => math.closest("div.math"));
    for (const { element, box, room, width, number } of equations) {
      const crowded = (room - number - 12) / width < SMALLEST_EQUATION;
      const scale = (room - (crowded ? 0 : number) - 12) / width;
      box.classList.toggle("number-below", crowded);
      if (scale < 1) element.style.zoom = Math.max(scale, SMALLEST_EQUATION);
      element.style.setProperty("--zoom-on-paper", Math.min(PAPER / width, 1));
    }
  }

  // A formula that is longer than a whole line breaks (see wrapping.css), or failing that scrolls.
  function breakFormulas() {
    const formulas = measureAnew("span.math:not(table *)", lineOf);
    const long = formulas.filter(({ element }) => hiddenSides(element).right);
    for (const { element } of long) element.classList.add("broken-math");
    const right = (element) => element.getBoundingClientRect().right;
    const unbreakable = long.filter(({ element, box }) => right(element) > right(box));
    for (const { element } of unbreakable) element.classList.remove("broken-math");
  }

  function fitTables() {
    const selector = "table:is(.table, .dataframe)";
    const tables = measureAnew(selector, (table) => table.closest(SCROLLERS) ?? article);
    for (const { element, room, width } of tables) {
      // A table's rules stay a whole pixel wide.
      const scale = (room - 6) / width;
      if (width > room + 1 && scale >= SMALLEST_TABLE) element.style.zoom = scale;
    }
  }

  function hiddenSides(box) {
    // An accent may stick out of a short formula, and is no reason to scroll.
    const formula = box.matches("span.math") && box.querySelector("mjx-math");
    const width = formula ? Math.min(formula.offsetWidth, box.scrollWidth) : box.scrollWidth;
    return { left: box.scrollLeft > 1, right: width - box.clientWidth - box.scrollLeft > 1 };
  }

  function mark(box, { left, right }) {
    // A figure's table may scroll down too, and so stays a tab stop.
    if (left || right) box.tabIndex = 0;
    else if (box.matches(":is(.more-left, .more-right):not(.lc-table)")) box.tabIndex = -1;
    box.classList.toggle("more-left", left);
    box.classList.toggle("more-right", right);
  }

  function update() {
    fitEquations();
    breakFormulas();
    fitTables();
    const boxes = [...article.querySelectorAll(SCROLLERS)];
    for (const [box, sides] of boxes.map((box) => [box, hiddenSides(box)])) mark(box, sides);
  }

  let frame;
  function updateSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(update);
  }

  await window.MathJax?.startup?.promise;
  update();
  // Not the window's resize: the column goes on narrowing after it, as the sidebar slides in.
  // The article's height also changes when a fold is opened.
  new ResizeObserver(updateSoon).observe(article);
  new MutationObserver(updateSoon).observe(article, { childList: true, subtree: true });
  article.addEventListener(
    "scroll",
    ({ target }) => target.matches(SCROLLERS) && mark(target, hiddenSides(target)),
    true,
  );
});
