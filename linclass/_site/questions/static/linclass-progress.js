// The reader's progress, in this browser alone. Each fact has a key of its own, so two tabs never
// overwrite each other's work, and a damaged value spoils no other.
window.linclassProgress = (() => {
  const FORMAT = 1;
  const root = new URL("..", document.currentScript.src);
  const thisPage = document.currentScript.dataset.page;
  const ofSite = `linclass-progress ${FORMAT} ${root.pathname} `;
  const ofPage = (page) => `${ofSite}${encodeURI(page)} `;
  const keyOf = (page, id, fact) => `${ofPage(page)}${id} ${fact}`;
  const unsaved = new Map(); // what the browser refused, until the page is closed
  let refused = false;

  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      refused = true;
    }
  }

  const announce = (name) => document.dispatchEvent(new Event(name));
  const read = (key) => unsaved.get(key) ?? withStorage((all) => all.getItem(key)) ?? undefined;

  function write(key, text) {
    unsaved.set(key, text);
    withStorage((all) => {
      all.setItem(key, text);
      unsaved.delete(key);
    });
    announce("linclass-progress");
  }

  function clearFrom(start) {
    for (const key of [...unsaved.keys(), ...(withStorage(Object.keys) ?? [])]) {
      if (!key.startsWith(start)) continue;
      unsaved.delete(key);
      withStorage((all) => all.removeItem(key));
    }
    announce("linclass-cleared");
    announce("linclass-progress");
  }

  withStorage((all) => {
    all.setItem(`${ofSite}trial`, "");
    all.removeItem(`${ofSite}trial`);
  });

  // Another tab has changed something. Only clearing removes a key.
  addEventListener("storage", ({ key, newValue }) => {
    if (key === null || (newValue === null && key.startsWith(ofPage(thisPage)))) {
      unsaved.clear();
      announce("linclass-cleared");
    }
    announce("linclass-progress");
  });
  addEventListener("pageshow", ({ persisted }) => persisted && announce("linclass-progress"));

  const isSolvedOn = (page, id) => read(keyOf(page, id, "solved")) === "yes";
  return {
    solve: ({ id }) => write(keyOf(thisPage, id, "solved"), "yes"),
    isSolved: ({ id }) => isSolvedOn(thisPage, id),
    keep: ({ id }, text) => write(keyOf(thisPage, id, "text"), String(text)),
    kept: ({ id }) => read(keyOf(thisPage, id, "text")),
    canKeep: () => !refused,
    clearPage: () => clearFrom(ofPage(thisPage)),
    clearAll: () => clearFrom(ofSite),
    isSolvedOn,
    thisPage,
    root,
  };
})();
