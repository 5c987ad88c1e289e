import { examplePicker, textBox, tooLong } from "../kit/controls.js";
import { figure } from "../kit/figure.js";
import { bars, caption, verdict } from "../kit/layout.js";
import { argmax, largest, smallest, softmax, sum } from "../kit/maths.js";
import { fixed, live, percent, tag } from "../kit/notation.js";
import { inMain } from "../kit/projected.js";
import { countEach, firstTokenize, ngrams, tokenize, weigh } from "../kit/text.js";
import { leadSum, tintedTokens, tintKey } from "../kit/words.js";

const MOST_TINTED = 300;

/** The scores, and each token's share of the lead of the label `ahead` over the one `behind`. */
function classify(tokens, { columns, theta, bow }) {
  const known = ngrams(tokens, bow.ngrams).filter(({ feature }) => columns.has(feature));
  const counts = countEach(known.map(({ feature }) => feature));
  const idfOf = (feature) => bow.idf?.[columns.get(feature)] ?? 1;
  const { x } = weigh(counts, bow.weighting, idfOf, bow.normalize);
  const term = (k, feature) => theta[k][columns.get(feature)] * x.get(feature);
  const scores = theta.map((row, k) => row.at(-1) + sum([...x.keys()].map((f) => term(k, f))));

  // With two labels the signs keep their meaning, whichever label wins.
  const best = argmax(scores);
  const [ahead, behind] =
    theta.length === 2 ? [1, 0] : [best, argmax(scores.with(best, -Infinity))];
  const shares = tokens.map(() => null);
  for (const { feature, start, length } of known) {
    const share = (term(ahead, feature) - term(behind, feature)) / counts.get(feature) / length;
    for (let i = start; i < start + length; i++) shares[i] += share;
  }
  return { scores, best, ahead, behind, shares };
}

function decision(tokens, data) {
  const { labels, colors, theta, probabilistic } = data;
  const { scores, best, ahead, behind, shares } = classify(tokens, data);
  const reading = {
    tokens: tokens.slice(0, MOST_TINTED),
    shares: shares.slice(0, MOST_TINTED),
    more: Math.max(tokens.length - MOST_TINTED, 0),
    offset: theta[ahead].at(-1) - theta[behind].at(-1),
    lead: scores[ahead] - scores[behind],
  };
  const heights = probabilistic ? softmax(scores) : scores;
  const shown = probabilistic ? percent : fixed;
  const rows = heights.map((to, k) => ({
    label: labels[k],
    color: colors[k],
    to,
    text: shown(to),
  }));
  const [pro, contra] = [ahead, behind].map((k) => tag(labels[k], colors[k]));
  return [
    verdict("Prediction: ", live("prediction", labels[best])), // above all that grows with the text
    inMain(tintedTokens(reading, [colors[behind], colors[ahead]])),
    inMain(tintKey(pro, contra)),
    leadSum(`Lead of ${labels[ahead]} over ${labels[behind]}`, reading),
    caption(probabilistic ? "Probability of each label" : "Score of each label"),
    bars("label", rows, [Math.min(0, smallest(heights)), Math.max(1, largest(heights))]),
  ];
}

export default figure({
  title: "Watch a classifier decide",
  hint: "Type anything. Each word is tinted by what it adds to the decision.",
  prepare: (data) => ({ ...data, columns: new Map(data.features.map((name, j) => [name, j])) }),
  mainWidth: 620,
  view({ data, state: { text }, set, projected }) {
    const type = (typed) => set({ text: typed });
    const tokensOf = data.bow.firstRelease ? firstTokenize : tokenize;
    const refusal = tooLong(text);
    return [
      textBox("Text", text, type, projected ? 4 : 2),
      examplePicker(data.examples, text, type),
      ...(refusal ? [refusal] : decision(tokensOf(text), data)),
    ];
  },
});
