// Turns the options of a "Check yourself" box into a question that answers back.
(() => {
  const { make, choices, replies, form, checkButton, solvedBadge } = window.linclassElements;

  function reasonFor(option, fold) {
    const letter = option.className.match(/lq-option-(\w)/)[1];
    const copy = fold.querySelector(`.lq-reason-${letter}`).cloneNode(true);
    for (const each of copy.querySelectorAll("[id]")) each.removeAttribute("id");
    return copy;
  }

  function enliven(box) {
    const options = [...box.querySelectorAll(".lq-option")];
    const fold = box.querySelector(":scope > .sd-dropdown");
    const question = options[0].previousElementSibling;
    question.id ||= `${box.id}-question`;
    let asked;

    function start() {
      const group = choices(box.id, options, { "aria-labelledby": question.id });
      const reply = replies();
      function check() {
        const i = group.chosen();
        if (i < 0) return reply.say("unread", "Choose an option first.");
        const reason = reasonFor(options[i], fold);
        const verdict = reason.matches(".lq-is-right") ? "right" : "wrong";
        group.mark(i, verdict);
        if (verdict === "right") window.linclassProgress.solve(box);
        fold.classList.remove("lq-later");
        reply.say(verdict, reason);
      }
      const row = make("div", { class: "lq-row screen-only" }, checkButton());
      asked?.remove();
      asked = form(check, group.element, row, reply.element);
      fold.before(asked);
      fold.open = false;
      fold.classList.toggle("lq-later", !window.linclassProgress.isSolved(box));
    }

    const title = fold.querySelector(".sd-summary-text");
    title.replaceChildren(
      make("span", { class: "lq-on-paper" }, ...title.childNodes),
      make("span", { class: "screen-only" }, "All the reasons"),
    );
    box.querySelector(".admonition-title").append(solvedBadge(box));
    start();
    document.addEventListener("linclass-cleared", start);
  }

  for (const box of document.querySelectorAll(".check.answerable")) enliven(box);
})();
