// On a narrow screen the sidebars are drawers. A link within the page would leave one open over it.
addEventListener("DOMContentLoaded", () => {
  function follow(link) {
    location.assign(link.href);
    const id = decodeURIComponent(link.hash.slice(1));
    const section = document.getElementById(id) ?? document.querySelector(".bd-article");
    const heading = section.querySelector("h1, h2, h3, h4, h5, h6") ?? section;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    section.scrollIntoView();
  }

  for (const drawer of document.querySelectorAll("dialog[id$='-sidebar-modal']")) {
    drawer.addEventListener(
      "click",
      (event) => {
        const link = event.target.closest("a[href^='#']");
        if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault(); // Firefox would follow it later, and take the focus away again
        // After the theme's own listener, which gives the focus back to the drawer's button.
        drawer.addEventListener("close", () => follow(link), { once: true });
        drawer.close();
      },
      true,
    );
  }
});
