// How text becomes search terms. The pages and the query go through the same steps, so a rule
// may be wrong about English and still do no harm.

const AMERICAN = [
  [/(?<=...)our/, "or"], // colour, neighbouring
  [/(?<=...[iy])s(?=e[drs]?$|ers$|ing$|ations?$)/, "z"], // rasteriser, analyse
  [/(?<=..[bt])r(?:e(s?)|(ed|ing))$/, "er$1$2"], // centre, metres, centred
  [/(?<=..)ogue/, "og"],
  [/^grey/, "gray"],
  [/^artefact/, "artifact"],
  [/^chequer/, "checker"],
  [/^licence/, "license"],
  [/^maths$/, "math"],
  [/^anticlockwi/, "counterclockwi"],
  [/^rl$/, "rasterlib"],
];
const STOP_WORDS = new Set(
  "a an and are d de do does du how i in is l la le les of on s the to what why".split(" "),
);
const WORD = /\d+(?:\.\d+)+|[\p{L}\p{M}\p{N}]+/gu; // 07.3 is one word
const stemmer = new Stemmer(); // Sphinx's
const knownTerms = new Map();

/** A word without its case, accents, leading zeros, British spelling or ending. */
function termOf(word) {
  if (!knownTerms.has(word)) {
    let plain = word.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replaceAll("œ", "oe");
    for (const [british, american] of AMERICAN) plain = plain.replace(british, american);
    knownTerms.set(word, stemmer.stemWord(plain.replace(/^0+(?=\d)/, "")));
  }
  return knownTerms.get(word);
}

const wordsOf = (text) => text.match(WORD) ?? [];

/** The one term that all the words make when they are written together. */
const joinedTerm = (text) => termOf(wordsOf(text).join(""));

/**
 * The terms of a text, each with its place. Up to four words with a `joiner` between them also
 * count as one, so that "anti-aliasing" is found by "antialiasing", and `look_at` by "lookat".
 */
function tokensOf(text, joiner = /^[-‐‑–_]$/) {
  const tokens = [];
  let run = [];
  for (const { 0: word, index: start } of text.matchAll(WORD)) {
    const end = start + word.length;
    if (run.length && !joiner.test(text.slice(run.at(-1).end, start))) run = [];
    run = [...run.slice(-3).map((r) => ({ ...r, word: r.word + word, end })), { word, start, end }];
    tokens.push(...run.map((r) => ({ term: termOf(r.word), start: r.start, end })));
  }
  return tokens;
}

/** As `tokensOf`, but spaces join too: "Depth buffer" is found by "depthbuffer". */
const phraseTokensOf = (text) => tokensOf(text, /^[-‐‑–_ ]$/);

/** A MiniSearch query: every word, where any two neighbours, or all, may be written as one. */
function queryOf(text) {
  const all = (queries) => ({ combineWith: "AND", queries });
  const any = (queries) => ({ combineWith: "OR", queries });
  const each = (words) => {
    const telling = words.filter((word) => !STOP_WORDS.has(word.toLowerCase()));
    return all((telling.length ? telling : words).map(termOf));
  };
  const words = wordsOf(text).slice(0, 12);
  const pairs = words.slice(1).map((word, i) => each(words.toSpliced(i, 2, words[i] + word)));
  return any([each(words), ...pairs, ...(words.length > 2 ? [joinedTerm(text)] : [])]);
}
