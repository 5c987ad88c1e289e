// What would be cut off on paper, or was not typeset.
() => {
  const margin = document.documentElement.clientWidth + 1;
  const boxes = [...document.querySelectorAll("pre, pre *, p, mjx-math, table, img, dt")];
  return [
    ...boxes.filter((each) => each.getBoundingClientRect().right > margin),
    ...boxes.filter((each) => each.matches("pre") && each.scrollWidth > each.clientWidth + 1),
    ...document.querySelectorAll(".math:not(:has(mjx-container)), mjx-merror"),
  ].map((each) => `${each.closest("[id]")?.id}: ${each.textContent.slice(0, 40)}`);
};
