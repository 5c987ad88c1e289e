import { button, textBox, tooLong } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { figure } from "../kit/figure.js";
import { note, table, verdict, working } from "../kit/layout.js";
import { argmax, clamp, dot } from "../kit/maths.js";
import { brief, equation, fixed, live, math, shortened, tag, tone } from "../kit/notation.js";
import { inMain, scrolling } from "../kit/projected.js";
import { countEach, tokenize } from "../kit/text.js";

const MOST_LISTED = 12;

function weightBox(name, value, onchange) {
  const change = (to) => Number.isFinite(to) && onchange(clamp(to, -1e6, 1e6));
  // The arrow keys do the work of these buttons, which are for fingers.
  const nudge = (sign, verb, by) =>
    button(sign, () => change(Number((value + by).toPrecision(12))), {
      tabindex: -1,
      "aria-label": `${verb} the ${name}`,
    });
  const oninput = ({ target }) => change(target.valueAsNumber);
  const onblur = ({ target }) => Object.assign(target, { value });
  return h(
    "span",
    { class: "lc-stepper" },
    nudge("−", "Lower", -0.5),
    h("input", { type: "number", step: "any", value, oninput, onblur, "aria-label": name }),
    nudge("+", "Raise", 0.5),
  );
}

/** θ and each f(x, y) as columns, with a block of rows for each label. */
function longVectors({ labels, colors, words }, weights, x, set) {
  const rows = labels.flatMap((label, k) =>
    [...words, "offset"].map((word, j) => [
      [j === 0 && h("div", { class: "lc-caption" }, `${label} block`), tag(word, colors[k])],
      weightBox(`${label} weight of ${word}`, weights[k][j], (to) =>
        set({ weights: weights.with(k, weights[k].with(j, to)) }),
      ),
      ...labels.map((_, y) =>
        y === k
          ? h("td", { class: "lc-block", style: tone(colors[k]) }, live(`f${y}`, x[j]))
          : h("td", { class: "lc-note" }, live(`f${y}`, 0)),
      ),
    ]),
  );
  const headings = labels.map((label, k) => [math`f(x, y)`, h("br"), tag(label, colors[k])]);
  return table("Weights and features", ["feature", math`θ`, ...headings], rows, "lc-centred");
}

function scoreEquation(label, row, x, score) {
  const factor = (weight) => (weight < 0 ? `(${brief(weight)})` : brief(weight));
  const terms = row.map((weight, j) => [j ? "+ " : "= ", live("θ", factor(weight)), ` · ${x[j]}`]);
  const fits = (value, digits) => Number(value.toPrecision(digits)) === value;
  const sign = fits(score, 6) && row.every((weight) => fits(weight, 4)) ? "= " : "≈ ";
  return equation(math`Ψ(x, ${label})`, ...terms, [sign, live("score", brief(score, 6))]);
}

function listed(tokens) {
  const first = tokens.slice(0, MOST_LISTED).map((token) => `“${shortened(token)}”`);
  const more = tokens.length - first.length;
  return (first.join(" ") || "nothing") + (more ? ` and ${fixed(more, 0)} more` : "");
}

export default figure({
  title: "Set the weights yourself",
  hint: "Change the text or any weight. A score is the θ column times that label’s feature column.",
  view({ data, state: { text, weights }, set, projected }) {
    const { labels, words } = data;
    const box = textBox("Text", text, (typed) => set({ text: typed }), projected ? 2 : 1);
    const refusal = tooLong(text);
    if (refusal) return [box, refusal];
    const counts = countEach(tokenize(text));
    const x = [...words.map((word) => counts.get(word) ?? 0), 1];
    // Rounded, so that 0.1 + 0.2 ties with 0.3.
    const scores = weights.map((row) => Number(dot(row, x).toFixed(9)));
    const best = argmax(scores);
    const tied = scores.lastIndexOf(scores[best]) !== best;
    const dropped = [...counts.keys()].filter((token) => !words.includes(token));
    return [
      box,
      verdict(
        "Prediction: ",
        live("prediction", labels[best]),
        tied && " (a tie goes to the first)",
      ),
      scrolling(note(`Outside the vocabulary, and dropped: ${listed(dropped)}`)),
      inMain(longVectors(data, weights, x, set)),
      working(labels.map((label, k) => scoreEquation(label, weights[k], x, scores[k]))),
    ];
  },
});
