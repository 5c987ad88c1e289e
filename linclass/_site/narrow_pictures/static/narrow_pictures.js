// A wide picture is a tab stop only while it scrolls, so that the arrow keys can move it.
document.addEventListener("DOMContentLoaded", () => {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  for (const frame of document.querySelectorAll(".linclass-picture-wide > div")) {
    observer.observe(frame);
  }
});
