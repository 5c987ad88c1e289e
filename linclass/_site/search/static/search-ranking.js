// Which entries of the index answer a query, and in what order.
(() => {
  const { bestPassage, hasPhrase, isSmall, pieces, stem, termsOf } = window.BookSearch;
  // A chapter's teaching comes first. index.py names the kinds.
  const WEIGHTS = { lesson: 1, term: 0.55, other: 0.4, name: 0.35, ending: 0.3 };
  const LOOKS_LIKE_CODE = /\w_|\w\.\w|[a-z][A-Z]|\w\(/;
  let sections;
  const counts = new Map(); // of each word in the book

  function readIndex() {
    const read = (text) => {
      const words = pieces(text).flatMap((piece) => piece.words.filter((word) => !isSmall(word)));
      for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
      return words.map(stem);
    };
    return window.BookSearch.entries.map((entry) => {
      const passages = entry.passages.map(read);
      const isTop = entry.title === entry.page;
      const file = isTop ? entry.address.match(/([^/]*)\.html/)[1] : ""; // such as hw3
      const isInChapter = ["lesson", "ending"].includes(entry.kind);
      return {
        entry,
        isTop,
        passages,
        prose: passages.flat(),
        page: termsOf(entry.page),
        title: read(`${file} ${entry.title.replace(/^[\d.]+ /, "")}`),
        number: isInChapter && entry.title.match(/^[\d.]+(?=\. )/)?.[0],
        code: read(entry.code),
        teaches: entry.teaches.map(([term, place]) => [read(term), place]),
      };
    });
  }

  /** The query in the book's terms: mini batch is joined, tfidf is split, and smoo is completed. */
  function understand(query) {
    const known = new Set(Array.from(counts.keys(), stem));
    const isKnown = (word) => known.has(stem(word));
    const typed = pieces(query).flatMap((piece) => piece.words);
    const words = [];
    while (typed.length) {
      const [word, next] = [typed.shift(), typed[0]];
      const apart = ({ prose }) => hasPhrase(prose, [stem(word), stem(next)]);
      const join = next && !isSmall(word) && !isSmall(next) && counts.has(word + next);
      words.push(join && !sections.some(apart) ? word + typed.shift() : word);
    }
    const mend = (word) => {
      if (isKnown(word)) return word;
      const longer = [...counts.keys()].filter((each) => each.startsWith(word));
      const halves = Array.from(word, (_, n) => [word.slice(0, n), word.slice(n)]);
      const isPhrase = (pair) => sections.some(({ prose }) => hasPhrase(prose, pair.map(stem)));
      const split = halves.find(
        (pair) => pair.every((half) => half[1] && isKnown(half)) && isPhrase(pair),
      );
      return split ?? longer.sort((a, b) => counts.get(b) - counts.get(a))[0] ?? word;
    };
    const chosen = words.filter((word) => !isSmall(word));
    return chosen.flatMap(mend).map(stem);
  }

  const share = (query, terms) => query.filter((term) => terms.includes(term)).length;

  /** Whether the text is this entry's name or parameter. AdaGrad is a topic, and adagrad is code. */
  function namesIt(entry, text) {
    if (entry.kind !== "name" || !LOOKS_LIKE_CODE.test(text)) return false;
    const names = `${entry.title} ${entry.code}`.split(/\W/);
    return text.includes("_") || text.match(/\w+/g).every((name) => names.includes(name));
  }

  function score(section, query, text) {
    const { entry, isTop, page, title, prose, code, teaches } = section;
    const own = [...title, ...prose, ...code, ...teaches.flatMap(([terms]) => terms)];
    if (!share(query, own) || share(query, [...own, ...page]) < query.length) return 0;
    let points = 0.1;
    for (const term of query) {
      // As in BM25, each further mention adds less.
      const count = prose.filter((each) => each === term).length;
      const inTitle = title.includes(term) ? 2 + isTop + 1 / title.length : 0;
      points += (inTitle + (3 * count) / (count + 3) + 0.5 * page.includes(term)) / query.length;
    }
    if (query.length > 1) points += 1.5 * hasPhrase(prose, query) + 1.5 * hasPhrase(title, query);
    // The glossary says where its terms are taught. "Hinge" is half of one.
    const taught = teaches.filter(([terms]) => share(query, terms) === query.length);
    points += Math.max(
      0,
      ...taught.map(([terms, n]) => (query.length / terms.length) ** 2 * (n ? 4 : 8)),
    );
    if (namesIt(entry, text)) return points + (title.at(-1) === query.at(-1) ? 12 : 6);
    // The book teaches a thing before it uses it.
    const chapter = Number.parseInt(entry.page, 10) || 0;
    return points * WEIGHTS[entry.kind] * 0.98 ** chapter;
  }

  /** The query's terms, and the entries that have them all, each with its best passage. */
  window.BookSearch.find = (text) => {
    sections ??= readIndex();
    const number = text.match(/^(?:chapter|section|§)? *(\d+(?:\.\d+)?)\.?$/i)?.[1];
    const numbered = sections.filter((section) => number && section.number === number);
    const terms = numbered.length ? [] : understand(text);
    const ranked = sections
      .map((section) => [section, score(section, terms, text)])
      .filter(([, points]) => points > 0)
      .sort((a, b) => b[1] - a[1])
      .map(([section]) => section);
    const found = [...numbered, ...ranked].map(({ entry, passages }) => {
      return { ...entry, passage: entry.passages[Math.max(0, bestPassage(passages, terms))] ?? "" };
    });
    return { terms, found };
  };
})();
