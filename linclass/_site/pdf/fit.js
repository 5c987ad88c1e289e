// Equations and tables cannot wrap, so those that are too wide are set smaller.
async () => {
  await window.MathJax.startup.promise;
  await document.fonts.ready;
  for (const each of document.querySelectorAll("div.math mjx-math, table")) {
    const box = each.closest("div.math") ?? each.parentElement;
    const room = box.clientWidth - (box.querySelector(".eqno") ? 48 : 0);
    const width = Math.max(each.getBoundingClientRect().width, each.scrollWidth);
    if (width > room + 1) each.style.zoom = (0.99 * room) / width;
  }
};
