// An exercise's listing becomes an editor, with buttons and a place for the result.
(() => {
  const LONGEST_CODE = 50_000;
  const SLOW = 8000; // milliseconds
  const python = new window.LinclassPython();
  const progress = window.linclassProgress;
  let running;

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  function button(text, onclick, className = "") {
    return make("button", { type: "button", onclick, className }, text);
  }

  class Task {
    #status = make("div", { className: "task-status", role: "status" });
    #printed = make("div", { className: "task-printed" });
    #runButton = button("Run", () => (running === this ? python.stop() : this.#run()), "task-run");

    constructor(exercise) {
      const listing = exercise.querySelector(".highlight-python");
      this.exercise = exercise;
      this.starter = listing.querySelector("pre").textContent.trimEnd();
      this.name = this.starter.match(/try_out\((\w+)\)$/)[1];
      const help = make(
        "p",
        { className: "task-help", id: `${exercise.id}-help` },
        "Python runs in your browser, and the first run downloads it (14 MB). ",
        make("span", {}, "Ctrl+Enter runs. While you type, Tab indents: press Escape to tab away."),
      );
      this.editor = new window.LinclassEditor({
        label: `Your code for ${this.name}`,
        describedBy: help.id,
        onChange: () => progress.keep(exercise, this.editor.code),
        onRun: () => this.#run(),
      });
      this.editor.code = progress.kept(exercise) ?? this.starter;
      const reset = button("Start again", () => this.#startAgain());
      const buttons = make("div", { className: "task-buttons" }, this.#runButton, reset);
      const parts = [this.editor.element, buttons, this.#status, this.#printed, help];
      listing.classList.add("task-listing");
      listing.after(make("div", { className: "task screen-only mathjax_ignore" }, ...parts));
      document.addEventListener("linclass-cleared", () => this.#reset());
    }

    #startAgain() {
      if (this.editor.code === this.starter || confirm("Discard your code, and start again?")) {
        this.#reset();
        progress.keep(this.exercise, this.starter);
      }
    }

    #reset() {
      if (running === this) python.stop();
      this.editor.code = this.starter;
      this.#printed.replaceChildren();
      this.#say("");
    }

    async #run() {
      if (running) return;
      const code = this.editor.code;
      if (location.protocol === "file:") {
        return this.#say("note", "A browser runs Python only in a page that comes from a server.");
      }
      if (code.length > LONGEST_CODE) {
        const limit = LONGEST_CODE.toLocaleString("en");
        return this.#say("note", `The code is longer than ${limit} characters, and was not run.`);
      }
      running = this;
      this.#runButton.textContent = "Stop";
      this.#printed.replaceChildren();
      this.editor.mark();
      this.#say("busy", python.isLoaded ? "Running…" : "Loading Python…");
      let timer;
      const outcome = await python.run(code, this.name, {
        onStart: () => {
          this.#say("busy", "Running…");
          const advice = "Still running. If a loop of yours never ends, press Stop.";
          timer = setTimeout(() => this.#say("busy", advice), SLOW);
        },
        onPrint: (text) => this.#printed.append(text),
      });
      clearTimeout(timer);
      running = undefined;
      this.#runButton.textContent = "Run";
      this.#conclude(outcome, timer !== undefined, code);
    }

    #conclude({ result, stopped, failure }, hadStarted, code) {
      if (stopped) return this.#say("note", "Stopped. The next run starts Python again.");
      if (!result) {
        const what = hadStarted
          ? "Python broke down. The code may have used too much memory."
          : "Python could not be loaded. Check your connection, and press Run again.";
        return this.#say("note", what, failure);
      }
      const [first, ...rest] = result.report.split("\n");
      if (result.right) progress.solve(this.exercise);
      const headline = [first];
      if (result.line) {
        headline.unshift(
          button(`Line ${result.line}`, () => this.editor.select(result.line)),
          " ",
        );
        if (code === this.editor.code) this.editor.mark(result.line);
      }
      this.#say(result.right ? "right" : "wrong", make("span", {}, ...headline), rest.join("\n"));
    }

    #say(kind, headline, details = "") {
      this.#status.dataset.kind = kind;
      this.#status.replaceChildren();
      if (headline) this.#status.append(make("p", {}, headline));
      if (details) this.#status.append(make("div", {}, details.trim()));
    }
  }

  for (const exercise of document.querySelectorAll(".exercise.in-page")) new Task(exercise);
})();
