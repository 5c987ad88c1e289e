// The practice at a chapter's end. A question's variants are loaded when it is first opened.
(() => {
  const { make, button, choices, replies, form, checkButton, solvedBadge } =
    window.linclassElements;
  const { markValue, markTyped } = window.linclassMarking;
  const progress = window.linclassProgress;

  function load(name) {
    const src = new URL(`_static/linclass-practice/${name}.js`, progress.root);
    return new Promise((resolve) => {
      const script = make("script", { src });
      script.onload = script.onerror = () => resolve(script.variants);
      document.head.append(script);
    });
  }

  /** Only for the bank's own HTML, which the build wrote. */
  function fromBank(tag, html) {
    const element = make(tag);
    element.innerHTML = html;
    return element;
  }

  async function typeset(element) {
    await window.MathJax?.startup?.promise;
    await window.MathJax?.typesetPromise?.([element]);
  }

  /** The variants that are `done`, the latest last, and those whose solution was `shown`. */
  function historyOf(question) {
    let stored;
    try {
      stored = JSON.parse(progress.kept(question));
    } catch {} // there is none, or it is damaged
    const list = (value) => (Array.isArray(value) ? value : []);
    return { done: list(stored?.done), shown: list(stored?.shown) };
  }

  function record(question, { id }, ...facts) {
    const history = historyOf(question);
    for (const fact of facts) history[fact] = [...history[fact].filter((each) => each !== id), id];
    progress.keep(question, JSON.stringify(history));
  }

  /** The first that is not done. When all are, the one that was done longest ago. */
  function nextOf(question, variants) {
    const { done } = historyOf(question);
    return variants.toSorted((a, b) => done.indexOf(a.id) - done.indexOf(b.id))[0];
  }

  function typedAnswer(variant) {
    const input = make("input", {
      type: "text", // a phone's number pad has no minus and no slash
      autocapitalize: "off",
      autocorrect: "off",
      spellcheck: "false",
      enterkeyhint: "go",
    });
    function mark() {
      const result = markTyped(input.value, variant);
      input.dataset.verdict = result.verdict;
      input.setAttribute("aria-invalid", result.verdict === "unread");
      // As it was read, which shows what became of a fraction or a comma.
      const read = String(Number(result.value?.toPrecision(7))).replace(/^-/, "−");
      return { ...result, subject: read };
    }
    input.addEventListener("input", () => delete input.dataset.verdict);
    return { element: make("label", { class: "lq-typed" }, "Your answer", input), mark };
  }

  function chosenAnswer(variant, name) {
    const options = variant.options.map((option) => fromBank("div", option));
    const group = choices(name, options, { "aria-label": "Your answer" });
    function mark() {
      const i = group.chosen();
      if (i < 0) return { verdict: "unread", advice: "Choose an option first." };
      const result = markValue(i, variant);
      group.mark(i, result.verdict);
      return { ...result, subject: "That" };
    }
    return { element: group.element, mark };
  }

  function whichVersion(question, variants, variant) {
    const { done, shown } = historyOf(question);
    const place = `Version ${variants.indexOf(variant) + 1} of ${variants.length}.`;
    if (!done.includes(variant.id)) return place;
    const spent = !progress.isSolved(question) && variants.every(({ id }) => shown.includes(id));
    const remedy = " You have seen every solution, so none can count until you clear this chapter.";
    return `${place} There are no new ones left, so you have met this one before.${spent ? remedy : ""}`;
  }

  /** Puts the next variant in the panel, and returns its text. */
  function ask(question, panel, variants) {
    const variant = nextOf(question, variants);
    const version = make("p", { class: "lq-note" }, whichVersion(question, variants, variant));
    const text = make("div", { class: "lq-asked", tabindex: -1 }, version);
    text.append(fromBank("div", variant.text));
    const answer = (variant.options.length ? chosenAnswer : typedAnswer)(variant, question.id);
    const reply = replies();
    const solution = make("div", { class: "lq-solution", id: `${question.id}-solution` });
    solution.hidden = true;
    let isSolved = false;

    function praise() {
      isSolved ||= !historyOf(question).shown.includes(variant.id);
      if (!isSolved) return "You saw its solution first, so try new numbers to make it count.";
      record(question, variant, "done");
      progress.solve(question);
      return "";
    }

    function check() {
      const { verdict, subject, hint, advice } = answer.mark();
      if (verdict === "unread") return reply.say(verdict, make("p", {}, advice));
      const opening = make("strong", {}, `${subject} is ${verdict}.`);
      const rest = verdict === "right" ? praise() : (advice ?? fromBank("span", hint));
      const words = make("p", {}, opening, " ", rest);
      reply.say(verdict, words);
      typeset(words);
    }

    const reveal = button("Solution", () => {
      solution.hidden = !solution.hidden;
      reveal.setAttribute("aria-expanded", !solution.hidden);
      if (solution.hasChildNodes()) return;
      record(question, variant, "done", "shown");
      const key = make("strong", {}, "Answer: ", fromBank("span", variant.answer));
      solution.append(fromBank("div", variant.solution), make("p", {}, key));
      typeset(solution);
    });
    reveal.setAttribute("aria-expanded", false);
    reveal.setAttribute("aria-controls", solution.id);

    const again = button("New numbers", () => {
      record(question, variant, "done");
      ask(question, panel, variants).focus();
    });

    const row = make("div", { class: "lq-row" }, checkButton(), reveal, again);
    const controls = make("div", { class: "lq-controls" }, answer.element, row);
    window.MathJax?.typesetClear?.([panel]);
    panel.replaceChildren(text, form(check, controls, reply.element, solution));
    typeset(panel);
    return text;
  }

  function enliven(question, number) {
    const panel = make("div", { class: "lq-panel", id: `${question.id}-panel` });
    const [objective, difficulty] = question.children;
    let variants;

    async function toggle() {
      panel.hidden = !panel.hidden;
      bar.setAttribute("aria-expanded", !panel.hidden);
      if (panel.hidden || variants) return;
      const notice = make("p", { class: "lq-note", role: "status" }, "Loading…");
      panel.replaceChildren(notice);
      variants = await load(question.id.replace("practice-", ""));
      if (variants) ask(question, panel, variants);
      else notice.textContent = "This question did not load. Close it and open it to try again.";
    }

    const bar = make(
      "button",
      { type: "button", class: "lq-opener", "aria-expanded": false, "aria-controls": panel.id },
      make("span", { class: "lq-number" }, `${number} `),
      objective,
      make("span", { class: "lq-about" }, " ", difficulty, " ", solvedBadge(question)),
    );
    bar.addEventListener("click", toggle);
    panel.hidden = true;
    question.replaceChildren(bar, panel);
    document.addEventListener("linclass-cleared", () => variants && ask(question, panel, variants));
  }

  for (const [i, question] of document.querySelectorAll(".lq-question").entries()) {
    enliven(question, i + 1);
  }
})();
