// The page's side of the worker. Nothing is fetched until the first run.
window.LinclassPython = ((script) =>
  class {
    #worker;
    #finish;

    get isLoaded() {
      return this.#worker !== undefined;
    }

    /** Resolves to one of { result }, { stopped } and { failure }. */
    run(code, name, { onStart, onPrint }) {
      this.#worker ??= new Worker(new URL("task-worker.js", script.src), { type: "module" });
      return new Promise((resolve) => {
        this.#finish = resolve;
        this.#worker.onerror = ({ message }) => this.#end({ failure: message ?? "" });
        this.#worker.onmessage = ({ data }) => {
          if (data.started) onStart();
          else if ("printed" in data) onPrint(data.printed);
          else if (data.result) resolve(data);
          else this.#end(data);
        };
        const folder = new URL(script.dataset.python, location.href).href;
        this.#worker.postMessage({ folder, code, name });
      });
    }

    stop() {
      this.#end({ stopped: true });
    }

    // Interrupting Python would need headers that a plain web server does not send.
    #end(outcome) {
      this.#worker?.terminate();
      this.#worker = undefined;
      this.#finish(outcome);
    }
  })(document.currentScript);
