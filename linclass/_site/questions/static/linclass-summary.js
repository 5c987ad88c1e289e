// Shows the progress: in the sidebar, at the end of a chapter, and for all on the first page.
(() => {
  const { make, button, spoken, follow } = window.linclassElements;
  const progress = window.linclassProgress;
  const pages = window.linclassAnswerable ?? [];
  const overviewAddress = document.currentScript.dataset.overview;
  const KINDS = { checks: "Checks", practice: "Practice", code: "Code" };
  const KEPT = "Your progress is kept in this browser only. Nothing is sent anywhere.";
  const NOT_KEPT =
    "This browser is not letting the site save anything. The questions still work, but your " +
    "progress and your code will be lost when you leave the page.";

  function count(page, ids = Object.values(page.ids).flat()) {
    return [ids.filter((id) => progress.isSolvedOn(page.name, id)).length, ids.length];
  }

  function meter(page, kind) {
    const [number, bar] = [make("span"), make("span", { class: "lq-bar", "aria-hidden": true })];
    const element = make("span", { class: "lq-meter" }, number, bar);
    follow(() => {
      const [solved, all] = count(page, page.ids[kind]);
      number.textContent = `${solved} of ${all}`;
      element.classList.toggle("lq-complete", solved === all);
      bar.style.setProperty("--lq-share", `${(100 * solved) / all}%`);
    });
    return element;
  }

  function foot(label, what, clear, ...others) {
    const note = make("p", { class: "lq-note" });
    const status = make("span", { class: "lq-note", role: "status" });
    const warning = make(
      "p",
      { id: `lq-before-${clear.name}` },
      `This clears your progress in ${what}, and deletes any code that you have written there. ` +
        "It cannot be undone.",
    );
    const dialog = make("dialog", { class: "lq lq-dialog", "aria-label": label });
    dialog.setAttribute("aria-describedby", warning.id);
    const cancel = button("Cancel", () => dialog.close());
    const confirm = button("Clear", () => {
      dialog.close();
      clear();
      status.textContent = "Cleared.";
    });
    confirm.classList.add("lq-main");
    const title = make("p", { class: "lq-title" }, `${label}?`);
    dialog.append(title, warning, make("div", { class: "lq-row" }, cancel, confirm));
    follow(() => {
      note.textContent = progress.canKeep() ? KEPT : NOT_KEPT;
      note.classList.toggle("lq-warning", !progress.canKeep());
      status.textContent = "";
    });
    const ask = button(label, () => dialog.showModal());
    return [note, make("div", { class: "lq-row" }, ...others, ask, status), dialog];
  }

  function chapterSummary(page) {
    const meters = Object.keys(KINDS)
      .filter((kind) => page.ids[kind])
      .map((kind) =>
        make("div", {}, make("dt", {}, KINDS[kind]), make("dd", {}, meter(page, kind))),
      );
    const anchor = `${overviewAddress}#your-progress`;
    const all = overview || pages.length < 2 ? [] : [make("a", { href: anchor }, "All chapters")];
    const title = "Your progress in this chapter";
    return make(
      "div",
      { class: "lq lq-card lq-summary screen-only", role: "region", "aria-label": title },
      make("p", { class: "lq-title" }, title),
      make("dl", {}, ...meters),
      ...foot("Clear this chapter", "this chapter", progress.clearPage, ...all),
    );
  }

  function allChapters() {
    const kinds = Object.keys(KINDS).filter((kind) => pages.some((page) => page.ids[kind]));
    const names = ["Chapter", ...kinds.map((kind) => KINDS[kind])];
    const rows = pages.map((page) => {
      const link = make("a", { href: new URL(page.url, progress.root) }, page.title);
      const cells = kinds.map((kind) =>
        make("td", {}, page.ids[kind] ? meter(page, kind) : spoken("None in this chapter")),
      );
      return make("tr", {}, make("th", { scope: "row" }, link), ...cells);
    });
    const head = make("tr", {}, ...names.map((name) => make("th", { scope: "col" }, name)));
    return make(
      "div",
      { class: "lq lq-card" },
      make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows)),
      ...foot("Clear all chapters", "every chapter", progress.clearAll),
    );
  }

  function countInSidebar(page) {
    const address = new URL(page.url, progress.root).href;
    const link = [...document.querySelectorAll(".bd-sidenav a.reference")].find((each) =>
      each.getAttribute("href") === "#" ? page.name === progress.thisPage : each.href === address,
    );
    const badge = make("span", { class: "lq-count screen-only" });
    follow(() => {
      const [solved, all] = count(page);
      const short = make("span", { "aria-hidden": true }, `${solved}/${all}`);
      badge.replaceChildren(short, spoken(`, ${solved} of ${all} solved`));
      badge.classList.toggle("lq-complete", solved === all);
      if (solved) link?.append(badge);
      else badge.remove();
    });
  }

  const overview = document.querySelector(".lq-overview");
  overview?.append(pages.length ? allChapters() : make("p", {}, "This book has no questions yet."));
  for (const page of pages) {
    countInSidebar(page);
    if (page.name === progress.thisPage) {
      document.querySelector("article.bd-article")?.append(chapterSummary(page));
    }
  }
})();
