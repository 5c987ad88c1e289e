import { choice, slider, textBox, toggle, tooLong } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { figure } from "../kit/figure.js";
import { caption, note, panels, row, stack, table, working } from "../kit/layout.js";
import { argmax } from "../kit/maths.js";
import { brief, equation, fixed, live, math, shortened, sub } from "../kit/notation.js";
import { inFoot, inMain } from "../kit/projected.js";
import { countEach, ngrams, tokenize, WEIGHTINGS, weigh } from "../kit/text.js";

const MOST_FEATURES = 200;
const MOST_IN_GRID = 60;
const MOST_IN_PANEL = 11;

function oneHotRows(tokens, vocabulary, counts) {
  if (Math.max(tokens.length, vocabulary.length) > MOST_IN_GRID) {
    return note(`The one-hot rows are drawn for up to ${MOST_IN_GRID} rows and columns.`);
  }
  const cell = (count, look) => h("td", { class: count ? look : "" }, count);
  const rows = tokens.map((token) => [
    shortened(token),
    ...vocabulary.map((w) => cell(+(w === token), "lc-hot")),
  ]);
  const total = ["sum", ...vocabulary.map((word) => cell(counts.get(word) ?? 0, "lc-sum"))];
  const headings = ["feature", ...vocabulary.map(shortened)];
  return table("One-hot rows", headings, [...rows, total], "lc-one-hot");
}

function oneElement(word, c, vector, idf, { weighting, normalize }) {
  const [count, length] = [live("c", c), live("length", fixed(vector.length))];
  const [symbols, numbers] = {
    count: [math`c`, count],
    sqrt: [math`√c`, math`√${count}`],
    log: [math`(1 + log c)`, math`(1 + log ${count})`],
    binary: ["1", "1"],
  }[weighting];
  return equation(
    math`x${sub(shortened(word))} = ${symbols}${idf && " × idf"}${normalize && " / length"}`,
    math`= ${numbers}${idf && [" × ", live("idf", fixed(idf))]}${normalize && [" / ", length]}`,
    math`${idf || normalize ? "≈" : "="} ${live("element", fixed(vector.x.get(word)))}`,
  );
}

function vectors(documents, shown, state, projected) {
  const df = countEach(documents.flatMap((features) => [...new Set(features)]));
  const vocabulary = [...df.keys()];
  if (vocabulary.length > MOST_FEATURES) {
    return [
      note(
        `That makes ${fixed(vocabulary.length, 0)} columns, and the figure can show at most ${MOST_FEATURES}. Remove some lines.`,
      ),
    ];
  }
  const counts = countEach(documents[shown]);
  const idf = (word) => Math.log((1 + documents.length) / (1 + df.get(word))) + 1;
  const names = Object.keys(WEIGHTINGS);
  const each = names.map((name) => weigh(counts, name, state.idf ? idf : () => 1, state.normalize));
  const rows = [...counts.keys()].map((word) => [
    shortened(word),
    df.get(word),
    fixed(idf(word)),
    ...names.map((name, i) => {
      const value = live(name, brief(each[i].x.get(word), 3));
      return h("td", { class: name === state.weighting ? "lc-current" : "" }, value);
    }),
  ]);
  const word = [...counts.keys()][argmax([...counts.values()])];
  const chosen = each[names.indexOf(state.weighting)];
  const large = vocabulary.length > MOST_IN_PANEL;
  const sumAlone = projected && large; // one screen cannot hold two long tables
  const oneHot = [
    caption(
      `${sumAlone ? "The sum of its" : "Its"} ${documents[shown].length} one-hot rows, over a vocabulary of ${vocabulary.length}`,
    ),
    oneHotRows(sumAlone ? [] : documents[shown], vocabulary, counts),
  ];
  const elements = [
    caption(
      "Its non-zero elements, under each weighting",
      state.idf && ", times idf",
      state.normalize && ", normalized",
    ),
    table("The vector", ["feature", "df", "idf", ...names], rows),
  ];
  return [
    large ? stack(oneHot, inMain(elements)) : panels(inMain(oneHot), elements),
    inFoot(working(oneElement(word, counts.get(word), chosen, state.idf && idf(word), state))),
  ];
}

export default figure({
  title: "From text to a vector",
  hint: "Each line is one document. Together they are the training set, which fixes the vocabulary and the idf.",
  mainWidth: 560,
  view({ state, set, projected }) {
    const refusal = tooLong(state.text);
    const features = (line) => ngrams(tokenize(line), state.bigrams ? 2 : 1).map((n) => n.feature);
    const lines = refusal ? [] : state.text.split("\n");
    const documents = lines.map(features).filter((found) => found.length);
    const last = Math.max(documents.length, 1);
    const number = Math.min(state.document, last);
    return [
      textBox("Documents", state.text, (text) => set({ text }), projected ? 2 : 3),
      slider("Document", number, (document) => set({ document }), {
        min: 1,
        max: last,
        shown: `${number} of ${last}`,
      }),
      choice("Weighting", Object.keys(WEIGHTINGS), state.weighting, (weighting) =>
        set({ weighting }),
      ),
      row(
        toggle("idf", state.idf, (idf) => set({ idf })),
        toggle("normalize", state.normalize, (normalize) => set({ normalize })),
        toggle("bigrams", state.bigrams, (bigrams) => set({ bigrams })),
      ),
      ...(documents.length
        ? vectors(documents, number - 1, state, projected)
        : [refusal || note("Type a sentence to see its vector.")]),
    ];
  },
});
