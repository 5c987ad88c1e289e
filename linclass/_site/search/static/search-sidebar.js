// The search box sticks to the top of the sidebar, so the current page must be shown below it.
addEventListener("load", () => {
  const box = document.querySelector(".bd-sidebar-primary .search-button-field");
  const current = document.querySelector(".bd-sidebar-primary li.current > a[href='#']");
  if (!box || !current) return;

  function reveal() {
    const sidebar = current.closest(".bd-sidebar-primary");
    const { top, bottom } = current.getBoundingClientRect();
    if (top < box.getBoundingClientRect().bottom || bottom > innerHeight) {
      sidebar.scrollTop += top - innerHeight / 2;
    }
  }

  reveal(); // the theme has restored the previous page's scrolling
  // On a phone it moves the sidebar's content into this dialog, which starts at its top.
  const drawer = document.getElementById("pst-primary-sidebar-modal");
  if (drawer) new MutationObserver(reveal).observe(drawer, { attributeFilter: ["open"] });
});
