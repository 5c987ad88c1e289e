// No \href or \style, and no macros, with which one answer could change the next.
window.MathJax = {
  tex: { packages: ["base", "ams", "boldsymbol", "cancel", "mathtools", "noundefined"] },
  options: { enableMenu: false },
};
