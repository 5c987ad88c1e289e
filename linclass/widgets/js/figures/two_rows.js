import { button, choice, slider } from "../kit/controls.js";
import { figure } from "../kit/figure.js";
import { note, roundingNote, row, verdict, working } from "../kit/layout.js";
import { largest, range, smallest, sum } from "../kit/maths.js";
import { equation, fixed, live, math, percent, signed, tag } from "../kit/notation.js";
import { INK, key, line, marker, PURPLE, plot } from "../kit/plot.js";
import { inMain, scrolling } from "../kit/projected.js";

const BINS = 40;

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The corners of a histogram's outline. */
function outline(values, width) {
  const bins = values.map((value) => Math.floor(value / width));
  const first = smallest(bins);
  const counts = range(largest(bins) - first + 1).fill(0);
  for (const bin of bins) counts[bin - first] += 1;
  const tops = counts.flatMap((count, i) =>
    [0, 1].map((end) => [(first + i + end) * width, count]),
  );
  return [[tops[0][0], 0], ...tops, [tops.at(-1)[0], 0]];
}

const inBrackets = (x) => (x < 0 ? `(${fixed(x)})` : fixed(x));

export default figure({
  title: "Classify with two rows of the output matrix",
  hint: "Choose a word for each label, and move the offset. The two histograms slide together, past the decision boundary.",
  prepare(data) {
    const [firsts, seconds] = data.scores;
    const longest = (a, b) => largest(a.map((score, i) => Math.abs(b[i] - score)));
    const leads = firsts.flatMap((a) => seconds.map((b) => longest(a, b)));
    return { ...data, reach: Math.floor(largest(leads)) + 1 };
  },
  mainWidth: 520,
  view({ data, state, set, width, projected }) {
    const { labels, colors, words, truth, texts, reach } = data;
    const { offset } = state;
    const chosen = [state.first_word, state.second_word];
    const [first, second] = chosen.map((word, k) => data.scores[k][words[k].indexOf(word)]);
    const leads = second.map((score, i) => score - first[i]);
    const predicted = leads.map((lead) => (lead + offset > 0 ? 1 : 0));
    const right = sum(predicted.map((y, i) => (y === truth[i] ? 1 : 0)));
    const own = Math.floor(largest(leads.map(Math.abs))) + 1;
    const bin = (2 * own) / BINS;
    // The axis stays still until the offset would push a histogram off it.
    const span = Math.max(own, bin + largest(leads.map((lead) => Math.abs(lead + offset))));
    const outlines = [0, 1].map((k) =>
      outline(
        leads.filter((_, i) => truth[i] === k),
        bin,
      ).map(([lead, count]) => [lead + offset, count]),
    );
    const top = 1.1 * largest(outlines.flat().map(([, count]) => count));
    const n = Math.min(state.document, texts.length) - 1;
    const axes = {
      x: { domain: [-span, span], title: "z + b, where z is the difference of the scores" },
      y: { domain: [-0.05 * top, top], title: "documents" },
    };
    const description = "A histogram of z + b for the documents of each label";
    const boundary = axes.y.domain.map((y) => [0, y]);
    const numbers = texts.map((_, i) => i + 1);
    return [
      choice(`For ${labels[0]}`, words[0], chosen[0], (to) => set({ first_word: to })),
      choice(`For ${labels[1]}`, words[1], chosen[1], (to) => set({ second_word: to })),
      slider(math`Offset b`, offset, (to) => set({ offset: to }), {
        min: -reach,
        max: reach,
        step: 0.05,
        shown: fixed(offset),
      }),
      row(button("Set the offset to minus the median", () => set({ offset: -median(leads) }))),
      inMain(
        plot({ width, height: projected ? 280 : 220, ...axes, description }, (frame) => [
          line(frame, outlines[0], colors[0], "lc-filled lc-dashed"),
          line(frame, outlines[1], colors[1], "lc-filled"),
          line(frame, boundary, INK, "lc-thin"),
          marker(frame, [leads[n] + offset, 0], PURPLE, "▲"),
        ]),
      ),
      inMain(
        row(
          key(`labelled ${labels[0]}`, colors[0], "lc-dashed"),
          key(`labelled ${labels[1]}`, colors[1]),
          tag(projected ? "the chosen document" : "the document below", PURPLE, "▲"),
        ),
      ),
      verdict(
        "Accuracy: ",
        live("accuracy", percent(right / truth.length)),
        `. Predicted ${labels[1]}: `,
        live("second", sum(predicted)),
        ` of ${truth.length}.`,
      ),
      choice("Document", numbers, n + 1, (to) => set({ document: to })),
      scrolling(note(`“${texts[n].trim()}” is labelled ${labels[truth[n]]}.`)),
      working(
        equation(
          math`z + b = Ψ(x, ${chosen[1].trim()}) − Ψ(x, ${chosen[0].trim()}) + b`,
          math`= ${fixed(second[n])} − ${inBrackets(first[n])} + ${inBrackets(offset)}`,
          math`≈ ${live("z", signed(leads[n] + offset))},`,
          ["so the prediction is ", live("prediction", labels[predicted[n]])],
        ),
      ),
      roundingNote,
    ];
  },
});
