// Docutils gives the bibliography's entries a role that screen readers do not take as a list's.
addEventListener("DOMContentLoaded", () => {
  for (const entry of document.querySelectorAll(".citation-list > .citation")) {
    entry.role = "listitem";
  }
});

// An equation that loses its end can look whole, so one that is a little too wide is set smaller.
function fitEquations() {
  for (const math of document.querySelectorAll("div.math mjx-math")) {
    math.style.zoom = "";
    const box = math.closest("div.math");
    const room = box.clientWidth - (box.querySelector(".eqno")?.offsetWidth ?? 0) - 12;
    const width = math.getBoundingClientRect().width;
    if (width > room) math.style.zoom = Math.max(room / width, 0.72);
  }
}

addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  fitEquations();
  // Not the window's resize: the column goes on narrowing after it, as the sidebar slides in.
  let fitted;
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width !== fitted) requestAnimationFrame(fitEquations);
    fitted = contentRect.width;
  }).observe(document.querySelector(".bd-article") ?? document.body);
});

// A line must not begin with the comma or the full stop that follows a formula.
addEventListener("DOMContentLoaded", () => {
  for (const math of document.querySelectorAll("span.math")) {
    const after = math.nextSibling;
    if (after?.nodeType !== Node.TEXT_NODE || !/^[,.;:?)]/.test(after.data)) continue;
    after.splitText(1);
    const both = document.createElement("span");
    both.style.whiteSpace = "nowrap";
    math.replaceWith(both);
    both.append(math, after);
  }
});

// A solution's whole bar opens it, so its title must not be a link back to the exercise as well.
addEventListener("DOMContentLoaded", () => {
  for (const bar of document.querySelectorAll(".admonition.toggle > .admonition-title")) {
    for (const link of bar.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    bar.querySelector(".toggle-button").ariaLabel = bar.textContent.trim();
  }
});
