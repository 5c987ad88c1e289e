// On a narrow screen the sidebars are drawers. A link within the page would leave one open over it.
addEventListener("DOMContentLoaded", () => {
  function goTo(section) {
    const heading = section.querySelector("h1, h2, h3, h4, h5, h6") ?? section;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    section.scrollIntoView();
  }

  for (const drawer of document.querySelectorAll("dialog[id$='-sidebar-modal']")) {
    drawer.addEventListener(
      "click",
      ({ target }) => {
        const link = target.closest("a[href^='#']");
        if (!link) return;
        const id = decodeURIComponent(link.hash.slice(1));
        const section = document.getElementById(id) ?? document.querySelector(".bd-article");
        // After the theme's own listener, which gives the focus back to the drawer's button.
        drawer.addEventListener("close", () => goTo(section), { once: true });
        drawer.close();
      },
      true,
    );
  }
});
