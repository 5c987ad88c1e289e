import { slider } from "../kit/controls.js";
import { figure } from "../kit/figure.js";
import { bars, caption, panels, roundingNote, verdict, working } from "../kit/layout.js";
import { argmax, largest, logSumExp, sigmoid, softmax, sum } from "../kit/maths.js";
import { brief, equation, fixed, live, math, sub } from "../kit/notation.js";
import { curve, INK, line, marker, PURPLE, plot } from "../kit/plot.js";
import { inMain } from "../kit/projected.js";

function opinion(name, title, formula, p, { labels, colors }) {
  const rows = p.map((to, k) => ({ label: labels[k], color: colors[k], to, text: fixed(to, 3) }));
  return inMain([
    caption(title),
    bars(name, rows, [0, 1]),
    working(equation(formula), equation(math`Σ p = ${live(`${name} total`, fixed(sum(p), 3))}`)),
  ]);
}

export default figure({
  title: "Softmax, or one against the rest",
  hint: "The documents are sorted by the sum of their one-vs-rest probabilities, smallest first.",
  prepare(data) {
    const documents = data.documents.map((each) => ({
      ...each,
      scores: each.together,
      leads: each.alone,
      together: softmax(each.together),
      alone: each.alone.map(sigmoid),
    }));
    return { ...data, documents, totals: documents.map(({ alone }, i) => [i + 1, sum(alone)]) };
  },
  view({ data, state, set, width, projected }) {
    const { documents, labels, totals } = data;
    const place = Math.min(state.place, documents.length);
    const { title, label, scores, leads, together, alone } = documents[place - 1];
    const axes = {
      x: { domain: [0.5 - 0.02 * totals.length, 0.5 + 1.02 * totals.length], title: "document" },
      y: {
        domain: [0, Math.max(2, 1.1 * largest(totals.map(([, total]) => total)))],
        title: "total",
      },
    };
    const description = "Each document’s total of one-vs-rest probabilities";
    const [top, claimant] = [argmax(together), argmax(alone)];
    const total = sum(scores.map(Math.exp));
    const normalizer = total < Infinity ? brief(total) : `exp(${fixed(logSumExp(scores))})`;
    return [
      slider("Document", place, (to) => set({ place: to }), {
        min: 1,
        max: documents.length,
        shown: `${place} of ${documents.length}`,
      }),
      plot({ width, height: projected ? 290 : 140, ...axes, description }, (frame) => [
        curve(frame, () => 1, INK, "lc-thin lc-dashed"),
        line(frame, totals, PURPLE),
        marker(frame, totals[place - 1], PURPLE),
      ]),
      verdict("“", live("title", title), `” is labelled ${label}.`),
      panels(
        opinion(
          "softmax",
          ["Softmax says ", live("softmax label", labels[top])],
          math`p${sub(labels[top])} = exp(${live("score", fixed(scores[top]))}) / ${normalizer}`,
          together,
          data,
        ),
        opinion(
          "rest",
          ["One-vs-rest says ", live("rest label", labels[claimant])],
          math`p${sub(labels[claimant])} = σ(${live("lead", fixed(leads[claimant]))})`,
          alone,
          data,
        ),
      ),
      roundingNote,
    ];
  },
});
