// Writes into each link the page on which its target fell.
(pages) => {
  for (const each of document.querySelectorAll(".page-number")) {
    each.textContent = pages[each.closest("a").hash.slice(1)];
  }
};
