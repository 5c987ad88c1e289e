// The pieces of a page that the questions and the summaries share.
window.linclassElements = (() => {
  /** An element. A string among its children is always text, and never markup. */
  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  function button(text, onClick, kind = "") {
    const element = make("button", { type: "button", class: `lq-button ${kind}` }, text);
    element.addEventListener("click", onClick);
    return element;
  }

  /** Words for a screen reader alone. */
  const spoken = (text) => make("span", { class: "visually-hidden" }, text);

  return { make, button, spoken };
})();
