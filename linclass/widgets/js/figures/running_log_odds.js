import { examplePicker, slider, textBox, timeline, tooLong } from "../kit/controls.js";
import { figure } from "../kit/figure.js";
import { bars, caption, roundingNote, verdict, working } from "../kit/layout.js";
import { clamp, largest, sigmoid, smallest, sum } from "../kit/maths.js";
import {
  brief,
  equation,
  fixed,
  live,
  math,
  percent,
  shortened,
  signed,
  sub,
  tag,
} from "../kit/notation.js";
import { inMain, scrolling } from "../kit/projected.js";
import { tokenize } from "../kit/text.js";

const ALPHAS = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100];
const MOST_ROWS = { page: 24, projected: 21 };

/** The prior and then each token: what it adds to the log-odds, and the sum before and after. */
function readAll(tokens, { counts, totals, documents }, alpha) {
  const prior = Math.log(documents[1] / documents[0]);
  const steps = [{ token: "(prior)", adds: prior, from: 0, to: prior }];
  for (const token of tokens) {
    const c = counts.get(token);
    const phi = c?.map((count, k) => (count + alpha) / (totals[k] + alpha * counts.size));
    const adds = c ? Math.log(phi[1] / phi[0]) : 0;
    const from = steps.at(-1).to;
    steps.push({ token, c, phi, adds, from, to: from + adds });
  }
  return steps;
}

function waterfall(steps, read, colors, others, most) {
  // The scale leaves room for the other smoothings, so that it holds still as α moves.
  const finite = [...steps, ...others].map(({ to }) => to).filter(Number.isFinite);
  const first = clamp(read - most + 1, 0, steps.length);
  const rows = steps.slice(first, first + most).map(({ token, c, adds, from, to }, row) => {
    const label = shortened(token);
    const i = first + row;
    const color = colors[adds > 0 ? 1 : 0];
    if (i > read) return { label, color, to: Number.NaN, text: "", look: "lc-unread" };
    const look = `${i === read ? "lc-current" : ""} ${Number.isFinite(adds) ? "" : "lc-veto"}`;
    const text = i > 0 && !c ? "unknown" : signed(adds);
    // After a veto the sum is infinite, and only another veto has a bar.
    const ends = Number.isFinite(from) || Number.isFinite(adds) ? { from, to } : { to: adds };
    return { label, color, text, look, ...ends };
  });
  const domain = [Math.min(0, smallest(finite)) - 0.5, Math.max(0, largest(finite)) + 0.5];
  return bars("adds", rows, domain);
}

function lastStep({ token, c, phi, adds, from, to }, isPrior, data, alpha) {
  const label = shortened(token);
  const { labels, totals, counts, documents } = data;
  const total = live("log-odds", fixed(to));
  if (isPrior) {
    return equation(
      math`log-odds = log(${fixed(documents[1], 0)} / ${fixed(documents[0], 0)}) =`,
      total,
    );
  }
  if (!c) return equation(`“${label}” has no column, so the log-odds stay at`, total);
  const a = live("α", brief(alpha));
  const estimates = [1, 0].map((k) =>
    equation(
      math`φ${sub(`${labels[k]}, “${label}”`)}`,
      math`= (${fixed(c[k], 0)} + ${a}) / (${fixed(totals[k], 0)} + ${a} × ${fixed(counts.size, 0)})`,
      math`= ${live("φ", brief(phi[k], 3))}`,
    ),
  );
  if (Number.isNaN(from)) return estimates;
  const ratio = math`+ log(${brief(phi[1], 3)} / ${brief(phi[0], 3)})`;
  const numbers = `≈ ${fixed(from)} ${adds < 0 ? "−" : "+"} ${fixed(Math.abs(adds))}`;
  return [estimates, equation(`log-odds = ${fixed(from)}`, ratio, numbers, ["≈ ", total])];
}

function soFar(logOdds, labels) {
  if (Number.isNaN(logOdds)) return "Both labels are ruled out, so neither has a probability.";
  const ruledOut =
    !Number.isFinite(logOdds) && `, since ${labels[logOdds > 0 ? 0 : 1]} is ruled out`;
  return [math`So far, p(${labels[1]} | x) = `, live("p", percent(sigmoid(logOdds))), ruledOut];
}

export default figure({
  title: "Naive Bayes, word by word",
  hint: "Each bar starts where the last one ended. Step through the text to see the counts behind it.",
  prepare: (data) => ({
    ...data,
    counts: new Map(data.words.map((word, j) => [word, data.counts.map((row) => row[j])])),
    totals: data.counts.map(sum),
  }),
  mainWidth: 520,
  view(context) {
    const { data, state, set, projected } = context;
    const type = (text) => set({ text, read: tooLong(text) ? 0 : tokenize(text).length });
    const box = [textBox("Text", state.text, type), examplePicker(data.examples, state.text, type)];
    const refusal = tooLong(state.text);
    if (refusal) return [...box, refusal];
    const tokens = tokenize(state.text);
    const steps = readAll(tokens, data, state.alpha);
    const others = [ALPHAS[1], 1].flatMap((alpha) => readAll(tokens, data, alpha));
    const last = steps.length - 1;
    const read = Math.min(state.read, last);
    const [left, right] = data.labels.map((label, k) => tag(label, data.colors[k]));
    return [
      ...box,
      slider(math`Smoothing α`, state.alpha, (alpha) => set({ alpha }), { stops: ALPHAS }),
      ...timeline(context, "read", { label: "Tokens read", last, pace: 700 }),
      verdict(soFar(steps[read].to, data.labels)),
      inMain(caption("Log-odds so far: left for ", left, ", right for ", right)),
      inMain(
        waterfall(steps, read, data.colors, others, MOST_ROWS[projected ? "projected" : "page"]),
      ),
      scrolling(working(lastStep(steps[read], read === 0, data, state.alpha))),
      roundingNote,
    ];
  },
});
