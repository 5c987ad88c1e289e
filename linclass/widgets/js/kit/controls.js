// Controls. They are the browser's own, so they work by keyboard and by touch.

import { h } from "./dom.js";
import { row, verdict } from "./layout.js";
import { nearest } from "./maths.js";
import { brief, fixed } from "./notation.js";

const LONGEST_TEXT = 100_000;

export const button = (text, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, text);

/** A slider from `min` to `max` by `step`, or else over a list of `stops`. */
export function slider(label, value, onchange, { min = 0, max, step = 1, stops, shown }) {
  const text = shown ?? brief(value);
  const input = h("input", {
    type: "range",
    min,
    max: stops ? stops.length - 1 : max,
    step,
    value: stops ? nearest(stops, value) : value,
    "aria-valuetext": text,
    oninput: ({ target }) => onchange(stops ? stops[target.value] : target.valueAsNumber),
  });
  const reading = h("span", { "aria-hidden": "true" }, text);
  return h("label", { class: "lc-slider" }, h("span", {}, label), input, reading);
}

/** One of a few options, which are shown under their `names`. */
export function choice(label, options, chosen, onchange, names = options) {
  const buttons = options.map((option, i) =>
    button(names[i], () => onchange(option), { "aria-pressed": String(option === chosen) }),
  );
  const attributes = { class: "lc-choice", role: "group", "aria-label": label };
  return h("div", attributes, h("span", {}, label), buttons);
}

export function toggle(label, checked, onchange) {
  const box = { type: "checkbox", checked, onchange: ({ target }) => onchange(target.checked) };
  return h("label", { class: "lc-toggle" }, h("input", box), label);
}

export function textBox(label, value, onchange, rows = 2) {
  const oninput = ({ target }) => onchange(target.value);
  return h(
    "label",
    { class: "lc-text" },
    h("span", {}, label),
    h("textarea", { rows, value, oninput, spellcheck: "false" }),
    h("span", { class: "lc-printed" }, value), // paper cannot scroll a text box
  );
}

/** Buttons that put ready-made texts in the box. */
export const examplePicker = (examples, text, onchange) =>
  examples.length > 1 &&
  choice(
    "Examples",
    examples,
    text,
    onchange,
    examples.map((_, i) => i + 1),
  );

/** A verdict that says so if the text is too long to read, and otherwise false. */
export function tooLong(text) {
  const characters = text.replace(/[\udc00-\udfff]/g, "").length; // `length` counts an emoji twice
  return (
    characters > LONGEST_TEXT &&
    verdict(
      `This text has ${fixed(characters, 0)} characters, `,
      `and the figure reads at most ${fixed(LONGEST_TEXT, 0)}. Shorten it.`,
    )
  );
}

/** Buttons and a slider that move the control `name` through time, from 0 to `last`. */
export function timeline({ state, set, player }, name, { label, last, by = 1, pace, extra }) {
  const now = Math.min(state[name], last);
  const at = (time) => ({ [name]: Number(Math.min(Math.max(time, 0), last).toFixed(6)) });
  const go = (time) => {
    player.pause();
    set(at(time));
  };
  const play = () => {
    if (now === last) set(at(0));
    player.play((later) => later[name] < last && at(later[name] + by), pace);
  };
  const shown = `${brief(now, 6)} of ${last}`;
  return [
    row(
      button("Rewind", () => go(0)),
      button("Back", () => go(Math.ceil(now) - 1)),
      button(player.playing ? "Pause" : "Play", player.playing ? player.pause : play, {
        class: "lc-play",
      }),
      button("Step", () => go(Math.floor(now) + 1)),
      extra?.(go),
    ),
    slider(label, now, go, { max: last, step: by, shown }),
  ];
}
