// Panels, captions, tables and bar charts.

import { h } from "./dom.js";
import { clamp } from "./maths.js";
import { live, tone } from "./notation.js";
import { inFoot, pageOnly } from "./projected.js";

/** Side by side, or one above another on a phone. */
export const panels = (...each) =>
  h(
    "div",
    { class: "lc-panels" },
    each.map((panel) => stack(panel)),
  );

export const stack = (...items) => h("div", { class: "lc-stack" }, items);
export const row = (...items) => h("div", { class: "lc-row" }, items);
export const caption = (...text) => h("div", { class: "lc-caption" }, text);
export const note = (...text) => h("div", { class: "lc-note" }, text);
export const working = (...equations) => h("div", { class: "lc-working" }, equations);

/** For a figure that shows a sum of rounded numbers. */
export const roundingNote = pageOnly(
  note("Numbers are rounded only for display, so a result may differ slightly from yours."),
);

/** The figure's conclusion, which a screen reader announces when it changes. */
export const verdict = (...text) => inFoot(h("div", { class: "lc-verdict", role: "status" }, text));

/** A table that scrolls inside the figure if it must. Each row begins with its heading. */
export function table(name, headings, rows, style = "") {
  const line = (cells) => h("tr", {}, cells);
  const across = headings.map((text) => h("th", { scope: "col" }, h("span", {}, text)));
  const down = rows.map(([heading, ...cells]) =>
    line([
      h("th", { scope: "row" }, heading),
      cells.map((cell) => (cell?.tag === "td" ? cell : h("td", {}, cell))),
    ]),
  );
  return h(
    "div",
    { class: `lc-table ${style}`, role: "group", "aria-label": name, tabindex: 0 },
    h("table", {}, h("thead", {}, line(across)), h("tbody", {}, down)),
  );
}

/** Horizontal bars over [low, high], each from `from` to `to` with its `text` beside it. */
export function bars(name, rows, [low, high]) {
  const place = (x) => 100 * clamp((x - low) / (high - low || 1), 0, 1);
  const bar = ({ label, from = 0, to, color, text, look = "" }) => {
    const [left, right] = [place(Math.min(from, to)), place(Math.max(from, to))];
    const drawn = Number.isNaN(left) ? "display: none" : `left: ${left}%; width: ${right - left}%`;
    return h(
      "div",
      { class: `lc-bar ${look}`, style: tone(color) },
      h("span", { title: label }, label),
      h("span", { style: `--lc-zero: ${place(0)}%` }, h("span", { style: drawn })),
      live(name, text),
    );
  };
  return h("div", { class: "lc-bars" }, rows.map(bar));
}
