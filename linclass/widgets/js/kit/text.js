// linclass.tokenize and BagOfWords.transform, for text that is typed where there is no Python.

import { range, sum } from "./maths.js";

const LETTER = String.raw`[[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]--\p{Script=Han}]`;
const VISIBLE = String.raw`(?![\p{White_Space}\p{Cc}\p{Cf}\p{Variation_Selector}])`;
const TOKEN = String.raw`${VISIBLE}(?:(\p{Script=Han}\p{M}*|${LETTER}+(?:'${LETTER}+)*)|.)`;
const graphemes = new Intl.Segmenter("en");

export function tokenize(typed) {
  const text = typed.toLowerCase().normalize("NFC").replaceAll("’", "'");
  const pattern = new RegExp(TOKEN, "gsv");
  const tokens = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    // JavaScript's patterns have no \X for "a whole sign or emoji".
    const rest = text.slice(match.index, match.index + 200);
    tokens.push(match[1] ?? graphemes.segment(rest).containing(0).segment);
    pattern.lastIndex = match.index + tokens.at(-1).length;
  }
  return tokens;
}

/** Every run of 1 to n tokens, with its place. */
export const ngrams = (tokens, n) =>
  range(n).flatMap((more) =>
    range(Math.max(tokens.length - more, 0)).map((start) => ({
      feature: tokens.slice(start, start + more + 1).join(" "),
      start,
      length: more + 1,
    })),
  );

export function countEach(features) {
  const counts = new Map();
  for (const feature of features) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  return counts;
}

export const WEIGHTINGS = {
  count: (c) => c,
  sqrt: Math.sqrt,
  log: (c) => 1 + Math.log(c),
  binary: () => 1,
};

/** From counts to a vector's non-zero elements, and its length before any normalizing. */
export function weigh(counts, weighting, idfOf, normalize) {
  const raw = [...counts].map(([word, c]) => [word, WEIGHTINGS[weighting](c) * idfOf(word)]);
  const length = Math.sqrt(sum(raw.map(([, value]) => value ** 2)));
  const x = new Map(raw.map(([word, value]) => [word, normalize ? value / length : value]));
  return { x, length };
}
