// linclass.tokenize and BagOfWords.transform, for text that is typed where there is no Python.

import { range, sum } from "./maths.js";

// The kinds of character in _support/characters.py. JavaScript's patterns do not know Line_Break
// or Invisible_Stacker, and fail on a script's name that is newer than the browser: hence ranges.
const HAN = String.raw`\p{Script=Han}`;
const UNSPACED_RANGES = [
  String.raw`\u0e01-\u0edf\u1000-\u108e\u1780-\u17dc`, // Thai, Lao, Myanmar, Khmer
  String.raw`\u1950-\u19c9\u1a20-\u1b4c\u1bc0-\u1be5`, // the Tai scripts, Balinese, Batak
  String.raw`\u3006-\u3034\u303c-\u312f\u31a0-\ua48c`, // kana, Bopomofo, Yi
  String.raw`\ua984-\ua9b2\ua9e0-\uaa28\uaa60-\uaadd`, // Javanese, Cham, more Myanmar, Tai Viet
  String.raw`\uff66-\uff9f\u{1aff0}-\u{1b2fb}`, // half-width and old kana, Nushu
  // Brahmi and its other descendants, then Tangut and other ideographs
  String.raw`\u{11003}-\u{11075}\u{11305}-\u{11339}\u{11350}\u{1135e}-\u{113d3}\u{11700}-\u{11746}`,
  String.raw`\u{11900}-\u{11941}\u{11ee0}-\u{11ef1}\u{11f02}-\u{11f33}\u{16100}-\u{1611d}`,
  String.raw`\u{16fe0}-\u{191d2}\u{3d000}-\u{3fc3f}`,
].join("");
const UNSPACED = String.raw`[${HAN}[[${UNSPACED_RANGES}]&&\p{L}]]`;
const AM = String.raw`\u0e33\u0eb3`;
const STACKER = String.raw`[\u1039\u17d2\u1a60\u{113d0}\u{1193e}\u{11f42}]`;
const ATTACHED = String.raw`(?:${STACKER}${UNSPACED}|[\p{M}${AM}])`;
const SHAPES = String.raw`[\p{LC}\p{Lo}\p{Nd}\p{Radical}\uff00-\uffef]`;
const KEPT = String.raw`[ªº\uffe3${AM}\p{Script=Hangul}\p{Emoji}]`;
const VARIANT = new RegExp(`[${SHAPES}--${KEPT}]`, "gv");
const IGNORABLE = String.raw`[\p{Default_Ignorable_Code_Point}--\u200b]`;
const INVISIBLE = new RegExp(
  [
    String.raw`(?<=[[\p{LC}${UNSPACED}]--\p{Emoji}])${IGNORABLE}+`,
    String.raw`\u200c(?![\p{L}\p{M}])`,
    String.raw`[${IGNORABLE}--[\p{Join_Control}\p{Emoji_Component}]]`,
  ].join("|"),
  "gv",
);
const VISIBLE = String.raw`(?![\p{White_Space}\p{Cc}\p{Cf}\p{Variation_Selector}])`;
const graphemes = new Intl.Segmenter("en");

export function tokenize(typed) {
  const text = typed
    .replace(VARIANT, (character) => character.normalize("NFKC"))
    .replace(INVISIBLE, "")
    .toLowerCase()
    .replaceAll("i\u0307", "i");
  return cut(text, UNSPACED, ATTACHED);
}

/** _support/first_tokenizer.py, for a vocabulary that the first release pickled. */
export const firstTokenize = (typed) => cut(typed.toLowerCase(), HAN, String.raw`\p{M}`);

function cut(lowerCase, unspaced, attached) {
  const text = lowerCase.normalize("NFC").replaceAll("’", "'");
  const letter = String.raw`[[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]--${unspaced}]`;
  const word = `${letter}+(?:'${letter}+)*`;
  const plainSign = String.raw`\p{ASCII}(?!\P{ASCII})`; // which needs no segmenter
  const whole = `${word}|${unspaced}${attached}*|${plainSign}`;
  const pattern = new RegExp(`${VISIBLE}(?:(${whole})|.)`, "gsv");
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
