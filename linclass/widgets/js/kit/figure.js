// The frame around every figure, and its link to the model that Python shares.

import { button } from "./controls.js";
import { h, patch } from "./dom.js";

const PANEL_GAP = 16;
const NARROWEST_PANEL = 290; // as in figure.css

/**
 * An anywidget module. `view` is called after every change, and returns the figure's elements.
 * It gets `data` from Python (through `prepare`, once), the controls' `state`, `set` to change
 * them, a `player`, and the `width` of the figure and of one `panel` of two. A `steady` figure does not
 * shrink, which spares the browser from laying out and painting the page below it.
 */
export function figure({ title, hint, prepare = (data) => data, view, steady = false }) {
  function render({ model, el }) {
    const data = prepare(model.get("_data"));
    const initial = model.get("_initial");
    const names = Object.keys(initial);
    const current = () => Object.fromEntries(names.map((name) => [name, model.get(name)]));
    const root = createRoot(el, title);
    const player = createPlayer(current, set, redraw);
    let width = root.clientWidth || 640;
    let waiting = false;

    function set(changes) {
      for (const [name, changed] of Object.entries(changes)) model.set(name, changed);
      model.save_changes();
    }

    function reset() {
      player.pause();
      set(initial);
    }

    function draw() {
      waiting = false;
      const half = Math.floor((width - PANEL_GAP) / 2);
      const panel = half < NARROWEST_PANEL ? width : half;
      patch(root, [
        h("div", { class: "lc-head" }, h("strong", {}, title), button("Reset", reset)),
        h("div", { class: "lc-hint" }, hint),
        ...view({ data, state: current(), set, player, width, panel }),
      ]);
      if (steady) root.style.setProperty("--lc-tallest", `${root.offsetHeight}px`);
    }

    function redraw() {
      if (!waiting) queueMicrotask(draw);
      waiting = true;
    }

    const resizing = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width < 100 || Math.floor(contentRect.width) === width) return;
      width = Math.floor(contentRect.width);
      requestAnimationFrame(() => {
        root.style.removeProperty("--lc-tallest");
        draw();
      });
    });
    resizing.observe(root);
    for (const name of names) model.on(`change:${name}`, redraw);
    draw();
    return () => {
      player.pause();
      resizing.disconnect();
    };
  }
  return { render };
}

function createRoot(el, title) {
  const root = document.createElement("div");
  root.className = "linclass-figure mathjax_ignore"; // a typed $x$ is not mathematics
  root.role = "group";
  root.ariaLabel = title;
  // Or JupyterLab and the site's theme would take the keys for their shortcuts.
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("keydown", (event) => event.stopPropagation());
  el.replaceChildren(root);
  return root;
}

/** Plays an animation: `advance` maps the state to its next changes, or to false at the end. */
function createPlayer(current, set, redraw) {
  let timer;
  const player = {
    playing: false,
    play(advance, milliseconds) {
      player.playing = true;
      timer = setInterval(() => {
        const changes = advance(current());
        if (changes) set(changes);
        else player.pause();
      }, milliseconds);
      redraw();
    },
    pause() {
      player.playing = false;
      clearInterval(timer);
      redraw();
    },
  };
  return player;
}
