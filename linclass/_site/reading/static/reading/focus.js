// Where the keyboard's focus stops, and where it goes when something closes.
addEventListener("DOMContentLoaded", () => {
  // A picture's link opens only the same picture.
  for (const link of document.querySelectorAll("a.image-reference[href*='_images/']")) {
    link.tabIndex = -1;
  }

  // The theme blurs a pressed button to be rid of its tooltip, so its dialog has none to return to.
  for (const button of document.querySelectorAll(".bd-header-article button")) {
    button.blur = () => window.bootstrap.Tooltip.getInstance(button)?.hide();
    button.addEventListener("show.bs.tooltip", (event) => {
      const pointedAt = matchMedia("(hover: hover)").matches && button.matches(":hover");
      if (!pointedAt && !button.matches(":focus-visible")) event.preventDefault();
    });
  }

  for (const menu of document.querySelectorAll(".bd-header-article .dropdown")) {
    menu.addEventListener("hide.bs.dropdown", ({ target: button }) => {
      if (menu.contains(document.activeElement)) button.focus({ preventScroll: true });
    });
  }

  // Sphinx takes Escape for itself, unless it is pressed in the dialog's text box.
  const search = document.getElementById("pst-search-dialog");
  addEventListener("keydown", ({ key }) => key === "Escape" && search?.close());
});
