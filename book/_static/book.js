// Docutils gives the bibliography's entries a role that screen readers do not take as a list's.
addEventListener("DOMContentLoaded", () => {
  for (const entry of document.querySelectorAll(".citation-list > .citation")) {
    entry.role = "listitem";
  }
});
