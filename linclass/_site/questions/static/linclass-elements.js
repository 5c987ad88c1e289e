// The pieces of a page that the questions and the summaries share.
window.linclassElements = (() => {
  /** An element. A string among its children is always text, and never markup. */
  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  function button(text, onClick, kind = "") {
    const element = make("button", { type: "button", class: `lq-button ${kind}` }, text);
    element.addEventListener("click", onClick);
    return element;
  }

  /** Words for a screen reader alone. */
  const spoken = (text) => make("span", { class: "visually-hidden" }, text);

  /** Radio buttons. `chosen` gives the index of the one that is on, or -1. */
  function choices(name, contents, attributes) {
    const radios = contents.map(() => make("input", { type: "radio", name }));
    const labels = contents.map((content, i) =>
      make("label", { class: "lq-choice" }, radios[i], content),
    );
    return {
      element: make("div", { role: "radiogroup", ...attributes }, ...labels),
      chosen: () => radios.findIndex((radio) => radio.checked),
      mark(i, verdict) {
        labels[i].dataset.verdict = verdict;
        labels[i].querySelector(".lq-mark")?.remove();
        labels[i].append(make("span", { class: "lq-mark" }, verdict));
      },
    };
  }

  /** Where the page answers. A screen reader reads it out, and the focus stays where it was. */
  function replies() {
    const element = make("div", { class: "screen-only", role: "status" });
    function say(verdict, ...content) {
      const words = make("div", {}, ...content);
      element.replaceChildren(make("div", { class: "lq-reply", "data-verdict": verdict }, words));
      element.scrollIntoView({ block: "nearest" });
    }
    return { element, say };
  }

  function form(onSubmit, ...children) {
    const element = make("form", { class: "lq", autocomplete: "off" }, ...children);
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      onSubmit();
    });
    return element;
  }

  const checkButton = () => make("button", { class: "lq-button lq-main" }, "Check");

  /** Draws now, and again after every change in the reader's progress. */
  function follow(draw) {
    draw();
    document.addEventListener("linclass-progress", draw);
  }

  function solvedBadge(question) {
    const badge = make("span", { class: "lq-solved screen-only" });
    follow(() => {
      const progress = window.linclassProgress;
      const word = progress.canKeep() ? "Solved" : "Solved (not saved)";
      badge.textContent = progress.isSolved(question) ? word : "";
    });
    return badge;
  }

  return { make, button, spoken, choices, replies, form, checkButton, follow, solvedBadge };
})();
