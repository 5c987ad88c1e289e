import { choice, slider } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { figure } from "../kit/figure.js";
import { bars, caption, panels, roundingNote, row, stack, working } from "../kit/layout.js";
import { largest, logSumExp, softmax, sum } from "../kit/maths.js";
import { brief, equation, fixed, live, math, signed, tag } from "../kit/notation.js";
import { curve, INK, key, marker, PURPLE, plot } from "../kit/plot.js";
import { inFoot, inMain } from "../kit/projected.js";

const LARGEST_FACTOR = 8;

function stages({ labels, colors }, scores, y) {
  const [exps, p] = [scores.map(Math.exp), softmax(scores)];
  const slopes = p.map((each, k) => each - (k === y ? 1 : 0));
  const reach = Math.max(3, largest(scores.map(Math.abs)));
  const stage = (name, title, values, domain, shown) => {
    const rows = values.map((to, k) => ({
      label: labels[k],
      color: colors[k],
      to,
      text: shown(to),
    }));
    return [caption(title), bars(name, rows, domain)];
  };
  const four = [
    stage("score", math`1. Scores Ψ, times the factor`, scores, [-reach, reach], fixed),
    stage(
      "exp",
      math`2. exp Ψ, which add up to ${brief(sum(exps))}`,
      exps,
      [0, largest(exps)],
      brief,
    ),
    stage("p", math`3. Divided by that sum: p`, p, [0, 1], (each) => fixed(each, 3)),
    stage("slope", math`4. Gradient: p, minus 1 for the true label`, slopes, [-1, 1], (each) =>
      signed(each, 3),
    ),
  ];
  return panels(...inMain(four));
}

function softMaximum(scores, factor, { side, projected }) {
  const gap = (f) => logSumExp(scores.map((s) => f * s)) - f * largest(scores);
  const x = { domain: [-0.2, LARGEST_FACTOR + 0.2], title: "factor on the scores" };
  const y = {
    domain: [-0.1, Math.log(scores.length) + 0.1],
    title: projected ? "the gap" : "log-sum-exp − max",
  };
  const description = "How far log-sum-exp is above the maximum, as the scores are scaled";
  return [
    plot({ width: side, height: projected ? 132 : 170, x, y, description }, (frame) => [
      curve(frame, () => Math.log(scores.length), INK, "lc-thin lc-dashed"),
      curve(frame, (f) => gap(Math.max(f, 0)), PURPLE),
      marker(frame, [factor, gap(factor)], PURPLE),
    ]),
    row(
      key(projected ? "log-sum-exp − max" : "the gap", PURPLE),
      key(math`its ceiling, log K`, INK, "lc-thin lc-dashed"),
    ),
  ];
}

export default figure({
  title: "From scores to the loss and its gradient",
  hint: "Move a score, or multiply them all by one factor. A label’s block of the gradient is the counts times its number in stage 4.",
  mainWidth: 540,
  view(context) {
    const { data, state, set } = context;
    const { labels, colors, reach } = data;
    const { factor, truth } = state;
    const scores = state.scores.map((score) => factor * score);
    const [y, soft] = [labels.indexOf(truth), logSumExp(scores)];
    const loss = (name, top) =>
      equation(
        `${name} loss`,
        math`= ${fixed(top, 3)} − ${scores[y] < 0 ? `(${fixed(scores[y], 3)})` : fixed(scores[y], 3)}`,
        [name === "logistic" ? "≈ " : "= ", live(name, fixed(top - scores[y], 3))],
      );
    const scoreSliders = state.scores.map((score, k) =>
      slider(tag(labels[k], colors[k]), score, (to) => set({ scores: state.scores.with(k, to) }), {
        min: -reach,
        max: reach,
        step: 0.1,
      }),
    );
    return [
      h("div", {}, scoreSliders),
      inFoot(choice("True label", labels, truth, (to) => set({ truth: to }))),
      stages(data, scores, y),
      inFoot(
        slider("Factor", factor, (to) => set({ factor: to }), { max: LARGEST_FACTOR, step: 0.1 }),
      ),
      (context.projected ? stack : panels)(
        softMaximum(state.scores, factor, context),
        working(
          equation(math`log Σ exp Ψ = ${live("log-sum-exp", fixed(soft, 3))}`),
          equation(math`max Ψ = ${live("max", fixed(largest(scores), 3))}`),
          equation(math`Ψ(x, ${truth}) = ${live("true score", fixed(scores[y], 3))}`),
          loss("logistic", soft),
          loss("perceptron", largest(scores)),
        ),
      ),
      roundingNote,
    ];
  },
});
