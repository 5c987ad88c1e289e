// From text to the terms that a search compares. The stemmer is Sphinx's, from language_data.js.
window.BookSearch = (() => {
  const stemmer = new window.Stemmer();
  const stems = new Map();
  // A formula, between the marks that index.py gives it, or a word. "N-gram" is one word.
  const PIECE = /\ue000[^\ue001]*\ue001|(?:\p{L}-)?[\p{L}\p{N}\p{M}_]+/gu;
  // Greek letters, and the plurals that the stemmer does not know.
  const SAME_AS = new Map(
    Object.entries({
      α: "alpha",
      β: "beta",
      γ: "gamma",
      η: "eta",
      θ: "theta",
      λ: "lambda",
      μ: "mu",
      σ: "sigma",
      φ: "phi",
      ψ: "psi",
      biases: "bias",
      corpora: "corpus",
      matrices: "matrix",
      minima: "minimum",
      quizzes: "quiz",
    }),
  );

  /** Without capitals or accents, and with one spelling of -ise and -our. */
  function plain(word) {
    const bare = word
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}-]/gu, "");
    return (SAME_AS.get(bare) ?? bare)
      .replace(/(?<=...[iy])s(?=(e[drs]?|ers|ing|ations?)$)/, "z")
      .replace(/(?<=...)our(?=s?$)/, "or");
  }

  function stem(word) {
    // The stemmer is for English words, and not for names such as class_weight.
    if (!stems.has(word)) stems.set(word, word.includes("_") ? word : stemmer.stemWord(word));
    return stems.get(word);
  }

  /** The names in a formula: alpha in \alpha_j and f1 in F_1, but not text in \text{pos}. */
  function wordsOfTex(tex) {
    const bare = tex.replace(/\\(text|math\w+|frac|operatorname)/g, " ").replace(/_(?=\d)/g, "");
    return (bare.match(/[a-z][a-z\d]+/gi) ?? []).map(plain);
  }

  /** Each word or formula of a text, with its place and its terms. */
  function pieces(text) {
    return Array.from(text.matchAll(PIECE), ({ 0: piece, index: start }) => {
      const tex = piece[0] === "\ue000" ? piece.slice(1, -1) : null;
      const words = tex === null ? [plain(piece)] : wordsOfTex(tex);
      return { start, end: start + piece.length, tex, words, terms: words.map(stem) };
    });
  }

  const SMALL_WORDS = new Set([
    ...window.stopwords,
    ..."an between can do does from how i its s we what when which why you".split(" "),
  ]);
  const isSmall = (word) => SMALL_WORDS.has(word);

  /** The terms of a text in their order, without the small words. */
  function termsOf(text) {
    return pieces(text).flatMap(({ words }) => words.filter((word) => !isSmall(word)).map(stem));
  }

  const hasPhrase = (terms, phrase) =>
    terms.some((_, start) => phrase.every((term, n) => terms[start + n] === term));

  /** The place of the first of these lists of terms that has most of the query, or -1. */
  function bestPassage(passages, query) {
    const scores = passages.map(
      (terms) => query.filter((term) => terms.includes(term)).length + hasPhrase(terms, query),
    );
    return scores.indexOf(Math.max(1, ...scores));
  }

  return { bestPassage, hasPhrase, isSmall, pieces, stem, termsOf };
})();
