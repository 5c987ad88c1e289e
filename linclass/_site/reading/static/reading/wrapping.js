// A line must not begin with the comma or the full stop that follows a formula.
addEventListener("DOMContentLoaded", () => {
  for (const math of document.querySelectorAll("span.math")) {
    const after = math.nextSibling;
    if (after?.nodeType !== Node.TEXT_NODE || !/^[,.;:?)]/.test(after.data)) continue;
    after.splitText(1);
    const both = document.createElement("span");
    both.className = "math-and-stop";
    math.replaceWith(both);
    both.append(math, after);
  }
});

// Sphinx keeps each word of code whole, which cuts off one that is longer than a phone's line.
addEventListener("DOMContentLoaded", () => {
  for (const word of document.querySelectorAll("code .pre")) {
    word.classList.toggle("long-code", word.textContent.length > 24);
  }
});
