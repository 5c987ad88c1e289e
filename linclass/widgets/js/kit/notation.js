// Numbers, labels and equations, as the book would print them.

import { h } from "./dom.js";
import { range } from "./maths.js";

// Made once, since making a format takes far longer than using it.
const formats = (options) => range(7).map((n) => new Intl.NumberFormat("en-US", options(n)));
const DECIMALS = formats((n) => ({ minimumFractionDigits: n, maximumFractionDigits: n }));
const SIGNIFICANT = formats((n) => ({ maximumSignificantDigits: n || 1 }));

export function fixed(x, digits = 2) {
  if (Number.isNaN(x)) return "undefined";
  if (!Number.isFinite(x)) return x > 0 ? "∞" : "−∞";
  if (Math.abs(x) >= 1e7) return scientific(x);
  const text = DECIMALS[digits].format(Math.abs(x));
  return x < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/** The whole number of hundredths that `fixed` shows. */
export const hundredths = (x) =>
  Number.isFinite(x) ? Number(DECIMALS[2].format(x).replace(/[,.]/g, "")) : x;

export const signed = (x, digits) => fixed(x, digits).replace(/^(?=.*[1-9∞])(?!−)/, "+");
/** A later term of a sum, which needs a sign even if it is zero. */
export const addend = (x) => signed(x).replace(/^(?=\d)/, "+");
export const percent = (x) => `${fixed(100 * x, 1)}%`;

/** At most so many significant digits, and no trailing zeros. */
export function brief(x, digits = 4) {
  const size = Math.abs(x);
  if (!Number.isFinite(x)) return fixed(x);
  if (size !== 0 && (size < 1e-4 || size >= 1e6)) return scientific(x);
  return (x < 0 ? "−" : "") + SIGNIFICANT[digits].format(size);
}

function scientific(x) {
  const [mantissa, exponent] = x.toExponential(2).split("e");
  const raised = String(Number(exponent)).replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[c] ?? "⁻");
  return `${brief(Number(mantissa))} × 10${raised}`.replace(/^1 × /, "");
}

/** A typed word, cut short if it is longer than real words are. */
export const shortened = (word) => word.replace(/^(.{30}).{2,}$/su, "$1…");

/** A number that changes with the controls. Tests find it by its name. */
export const live = (name, text) => h("span", { class: "lc-live", "data-name": name }, text);

/** A template for formulas: its own lone letters are set in italics, and its values are not. */
export function math(literals, ...values) {
  const italicize = (text) =>
    text.split(/((?<!\p{L})[A-Za-zα-ωŷ](?!\p{L}))/u).map((s, i) => (i % 2 ? h("i", {}, s) : s));
  return literals.map((text, i) => [italicize(text), values[i]]);
}

export const sub = (text) => h("sub", {}, text);

/** A formula whose parts move to a new line whole, when the figure is narrow. */
export const equation = (...parts) =>
  h(
    "div",
    { class: "lc-equation" },
    parts.map((part) => part && [h("span", {}, part), " "]),
  );

/** A style that gives an element a label's colour, lightened in the dark theme. */
export const tone = (color) => `--lc-tone: color-mix(in oklab, ${color}, white var(--lc-lift));`;

/** A label's name. Its colour goes in a swatch, since coloured text is hard to read. */
export const tag = (label, color, shape = "■") =>
  h(
    "span",
    { class: "lc-tag", style: tone(color) },
    h("span", { "aria-hidden": "true" }, shape),
    label,
  );
