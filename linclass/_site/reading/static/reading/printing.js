// Paper is white and does not unfold. sphinx-togglebutton opens the solutions in the same way.
{
  let undo = [];

  function setWhilePrinting(object, key, value) {
    const before = object[key];
    undo.unshift(() => {
      object[key] = before;
    });
    object[key] = value;
  }

  addEventListener("beforeprint", () => {
    setWhilePrinting(document.documentElement.dataset, "theme", "light");
    // The code that imports or draws is printed only if the reader has opened it.
    const folds = ".bd-article details:not([open], .tag_hide-input > *, .toggle-details)";
    for (const fold of document.querySelectorAll(folds)) setWhilePrinting(fold, "open", true);
  });

  addEventListener("afterprint", () => {
    for (const step of undo) step();
    undo = [];
  });
}
