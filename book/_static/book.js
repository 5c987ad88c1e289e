// Docutils gives the bibliography's entries a role that screen readers do not take as a list's.
addEventListener("DOMContentLoaded", () => {
  for (const entry of document.querySelectorAll(".citation-list > .citation")) {
    entry.role = "listitem";
  }
});

// A solution's whole bar opens it, so its title must not be a link back to the exercise as well.
addEventListener("DOMContentLoaded", () => {
  for (const bar of document.querySelectorAll(".admonition.toggle > .admonition-title")) {
    for (const link of bar.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    bar.querySelector(".toggle-button").ariaLabel = bar.textContent.trim();
  }
});
