// A text area over an unseen copy of its lines, which gives it their numbers and its height.
window.LinclassEditor = class {
  #area = document.createElement("textarea");
  #lines = document.createElement("div");
  #isTyping = false;
  element = document.createElement("div");

  constructor({ label, describedBy, onChange, onRun }) {
    this.element.className = "task-editor";
    this.#lines.ariaHidden = "true";
    Object.assign(this.#area, { ariaLabel: label, spellcheck: false, autocapitalize: "off" });
    this.#area.setAttribute("autocorrect", "off");
    this.#area.setAttribute("aria-describedby", describedBy);
    this.element.append(this.#lines, this.#area);
    this.#area.addEventListener("input", () => {
      this.#number();
      onChange();
    });
    this.#area.addEventListener("keydown", (event) => this.#onKey(event, onRun));
    this.#area.addEventListener("click", () => {
      this.#isTyping = true;
    });
    this.#area.addEventListener("blur", () => {
      this.#isTyping = false;
    });
  }

  get code() {
    return this.#area.value;
  }

  set code(text) {
    this.#area.value = text;
    this.#number();
  }

  /** Until the next change. With no line, it removes the mark. */
  mark(line) {
    this.#number();
    this.#lines.children[line - 1]?.classList.add("task-faulty");
  }

  select(line) {
    const lines = this.code.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    this.#area.focus();
    this.#area.setSelectionRange(end - lines.at(-1).trimStart().length, end);
    this.#lines.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  #number() {
    this.#lines.replaceChildren();
    for (const textContent of this.code.split("\n")) {
      this.#lines.append(Object.assign(document.createElement("div"), { textContent }));
    }
  }

  // Tab indents only for someone who is typing, so that it is no trap for someone passing through.
  #onKey(event, onRun) {
    const { key, shiftKey } = event;
    if (event.isComposing || key === "Shift") return;
    const before = this.code.slice(0, this.#area.selectionStart).split("\n").at(-1);
    const isCaret = this.#area.selectionStart === this.#area.selectionEnd;
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) onRun();
    else if (key === "Enter") {
      this.#type(`\n${before.match(/^ */)[0]}${/^[^#]*: *(#.*)?$/.test(before) ? "    " : ""}`);
    } else if (key === "Tab" && this.#isTyping) {
      if (isCaret && !shiftKey) this.#type(" ".repeat(4 - (before.length % 4)));
      else this.#indent(shiftKey);
    } else if (key === "Backspace" && isCaret && /^( {4})+$/.test(before)) {
      this.#area.selectionStart -= 4;
      return;
    } else {
      this.#isTyping = key !== "Escape" && key !== "Tab";
      return;
    }
    event.preventDefault();
  }

  #indent(outward) {
    const { selectionStart, selectionEnd } = this.#area;
    const start = this.code.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const rest = this.code.slice(selectionEnd).split("\n")[0];
    const old = this.code.slice(start, selectionEnd) + rest;
    const moved = outward ? old.replace(/^ {1,4}/gm, "") : old.replace(/^(?=.)/gm, "    ");
    this.#area.setSelectionRange(start, start + old.length);
    this.#type(moved);
    if (selectionStart !== selectionEnd) this.#area.selectionStart = start;
  }

  // No other way of changing a text area can be undone.
  #type(text) {
    document.execCommand("insertText", false, text);
  }
};
