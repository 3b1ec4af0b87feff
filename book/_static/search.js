// The search page. book/search.py writes `searchSections`; page.js marks the match on its page.

const MOST_RESULTS = 40;
const EXCERPT = { before: 70, length: 240 }; // characters

const index = new MiniSearch({
  fields: ["title", "french", "text", "code"],
  tokenize: (text, field) =>
    (["title", "french"].includes(field) ? phraseTokensOf : tokensOf)(text).map((t) => t.term),
  processTerm: (term) => term,
  searchOptions: { tokenize: (term) => [term], boost: { title: 6, french: 3, code: 0.2 } },
});
for (const [id, { title, french, blocks }] of searchSections.entries()) {
  const joined = (code) => blocks.filter((b) => b.code === code).map((b) => b.text).join("\n");
  index.add({ id, title, french, text: joined(false), code: joined(true) });
}

/** A title without its chapter number or its module. */
const nameOf = (title) => title.replace(/^.* · |^rasterlib[a-z.]*\.(?=\w+$)/, "");

/** The sections that match, best first. One that has the query as its name comes early. */
function matches(text, options = {}) {
  const name = joinedTerm(text.replace(/^\s*[a-z]+(\.\w+)*\.(?=\w+\W*$)/i, ""));
  const boostDocument = (id) => {
    const { title, weight } = searchSections[id];
    return weight * (joinedTerm(nameOf(title)) === name ? 2.5 : 1);
  };
  return index.search(queryOf(text), { boostDocument, ...options });
}

/** For a French term of the glossary, the chapters' best sections on its English term. */
function translated(found) {
  const entry = found.find((hit) => hit.terms.every((t) => hit.match[t].includes("french")));
  if (!entry) return [];
  return matches(searchSections[entry.id].title)
    .filter((hit) => searchSections[hit.id].address.startsWith("notebooks/"))
    .slice(0, 3)
    .map((hit) => ({ ...hit, score: entry.score * 0.99 }));
}

/** The results, and whether they hold the very words that were asked for. */
function search(text) {
  const found = matches(text);
  if (!found.length) {
    const longer = (letters) => (term) => term.length > letters && !/\d/.test(term);
    return [matches(text, { prefix: longer(2), fuzzy: (term) => longer(4)(term) && 0.2 }), false];
  }
  const others = translated(found).filter((hit) => !found.some(({ id }) => id === hit.id));
  return [[...found, ...others].sort((a, b) => b.score - a.score), true];
}

/** The places in a text that hold one of the terms, in order, none inside another. */
function placesIn(text, terms) {
  const found = phraseTokensOf(text).filter((token) => terms.includes(token.term));
  found.sort((a, b) => a.start - b.start || b.end - a.end);
  let reached = 0;
  return found.filter(({ start, end }) => start >= reached && (reached = end));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Part of a text, with its matches marked. */
function marked(text, places, from = 0, to = text.length) {
  const parts = [from ? "… " : ""];
  for (const { start, end } of places.filter((place) => place.start >= from && place.end <= to)) {
    parts.push(text.slice(from, start), element("mark", {}, text.slice(start, end)));
    from = end;
  }
  return [...parts, text.slice(from, to), to < text.length ? " …" : ""];
}

function excerpt({ text, places }) {
  const from = text.lastIndexOf(" ", (places[0]?.start ?? 0) - EXCERPT.before) + 1;
  const to = text.indexOf(" ", from + EXCERPT.length);
  return marked(text, places, from, to < 0 ? text.length : to);
}

/** A result. It leads to the heading, unless a paragraph holds more of the query. */
function resultItem({ id, terms }) {
  const section = searchSections[id];
  const examined = (block) => {
    const places = placesIn(block.text, terms);
    const words = places.map(({ start, end }) => block.text.slice(start, end));
    const held = new Set(words.flatMap(wordsOf).map(termOf)).size;
    return { ...block, places, words, held: held && held - (block.code ? 0.5 : 0) };
  };
  const fullest = (blocks) => blocks.reduce((a, b) => (b.held > a.held ? b : a));
  const heading = examined({ anchor: section.anchor, text: section.title });
  const blocks = section.blocks.map(examined);
  const target = fullest([heading, ...blocks]);
  const words = new Set([heading, ...blocks].flatMap((block) => block.words));
  const marks = new URLSearchParams([...words].slice(0, 12).map((word) => ["mark", word]));
  const href = `${section.address}?${marks}#${target.anchor}`;
  return element(
    "li",
    {},
    element("a", { href }, ...marked(heading.text, heading.places)),
    element("small", {}, section.page === section.title ? "" : section.page),
    element("p", {}, ...(blocks.length ? excerpt(fullest(blocks)) : [])),
  );
}

function showResults(text) {
  const [found, exact] = wordsOf(text).length ? search(text) : [[], true];
  const shown = found.slice(0, MOST_RESULTS);
  const count = `${found.length} ${found.length === 1 ? "result" : "results"}`;
  let words = found.length > shown.length ? `The best ${shown.length} of ${count}.` : `${count}.`;
  if (!exact) words = found.length ? `No exact match. With similar words: ${words}` : "No results.";
  document.querySelector("#search-status").textContent = text.trim() && words;
  document.querySelector("#search-results").replaceChildren(...shown.map(resultItem));
}

const field = document.querySelector(".bd-search-container input");
field.value = new URLSearchParams(location.search).get("q") ?? "";
field.addEventListener("input", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`);
  showResults(field.value);
});
field.focus();
showResults(field.value);
