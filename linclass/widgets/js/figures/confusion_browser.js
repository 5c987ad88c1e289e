import { button } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { figure } from "../kit/figure.js";
import { bars, caption, row, table, verdict, working } from "../kit/layout.js";
import { largest, sum } from "../kit/maths.js";
import { equation, fixed, live, math, signed, tag } from "../kit/notation.js";
import { inFoot, inMain } from "../kit/projected.js";
import { leadSum, tintedTokens, tintKey } from "../kit/words.js";

function matrix({ labels, counts }, state, set) {
  const most = largest(counts.flat());
  const rows = labels.map((truth, i) => [
    truth,
    ...labels.map((predicted, j) =>
      h(
        "td",
        { style: `width: ${80 / labels.length}%` },
        button(counts[i][j], () => set({ truth, predicted, document: 1 }), {
          "aria-label": `${counts[i][j]} labelled ${truth} and predicted ${predicted}`,
          "aria-pressed": String(truth === state.truth && predicted === state.predicted),
          style: `--lc-tint: ${Math.round(55 * Math.sqrt(counts[i][j] / most))}%`,
        }),
      ),
    ),
  ]);
  return table("Confusion matrix", ["true ↓ predicted →", ...labels], rows, "lc-confusion");
}

/** Why the predicted label beat its rival: the true label, or the runner-up if it was right. */
function reasons(reading, k, { labels, colors }) {
  const { rival, largest: parts } = reading;
  const [pro, contra] = [k, rival].map((each) => tag(labels[each], colors[each]));
  const reach = largest(parts.map(([, part]) => Math.abs(part)));
  const rows = parts.map(([label, to]) => ({
    label,
    to,
    color: colors[to > 0 ? k : rival],
    text: signed(to),
  }));
  return [
    tintKey(pro, contra),
    tintedTokens(reading, [colors[rival], colors[k]]),
    caption("The largest contributions in the whole document"),
    bars("contribution", rows, [-reach, reach]),
    leadSum(math`Ψ(x, ${labels[k]}) − Ψ(x, ${labels[rival]})`, reading),
  ];
}

export default figure({
  title: "Open a cell of the confusion matrix",
  hint: "Rows are true labels and columns are predictions. Choose a cell to read its documents.",
  steady: true,
  mainWidth: 490,
  view({ data, state, set }) {
    const { labels, counts } = data;
    const [i, j] = [state.truth, state.predicted].map((label) => labels.indexOf(label));
    const documents = data.documents[i][j];
    const number = Math.min(state.document, documents.length);
    const turn = (by) =>
      set({ document: ((number - 1 + by + documents.length) % documents.length) + 1 });
    const share = (name, label, hits, all) =>
      equation(`${name} of ${label}`, [`= ${hits} / ${all} = `, live(name, fixed(hits / all))]);
    const kept = documents.length < counts[i][j] && ` (the first ${documents.length} are here)`;
    return [
      inMain(matrix(data, state, set)),
      inMain(
        working(
          share("recall", labels[i], counts[i][i], sum(counts[i])),
          share("precision", labels[j], counts[j][j], sum(counts.map((each) => each[j]))),
        ),
      ),
      verdict(
        `Labelled ${labels[i]} and predicted ${labels[j]}: `,
        live("count", counts[i][j]),
        kept,
      ),
      number > 0 &&
        inFoot(
          row(
            button("Previous", () => turn(-1)),
            button("Next", () => turn(1)),
            h("span", {}, "Document ", live("number", number), ` of ${documents.length}`),
          ),
        ),
      ...(number > 0 ? reasons(documents[number - 1], j, data) : []),
    ];
  },
});
