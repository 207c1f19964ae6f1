// The search page. Each result is a whole passage, so that no formula is cut, and its link marks that passage.
{
  const [MOST, MOST_IN_SECTION, PAUSE] = [25, 2, 250];
  const SMALL_WORDS = new Set(["a", "an", "and", "for", "in", "is", "of", "s", "the", "to", "what"]);
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = (word) => (SMALL_WORDS.has(word) ? null : word.replace(/(?<=...)(ness|(?<!s)s)$/, "").replace(/ie$/, "y"));
  const stemsOf = (text) => wordsOf(text).map(stem).filter(Boolean);
  const index = new MiniSearch({ fields: ["name", "heading", "text"], tokenize: wordsOf, processTerm: stem });
  index.addAll(PASSAGES.map((one, id) => ({ ...one, id, text: one.pieces.filter((_, place) => place % 2 === 0).join(" ") })));

  function find(query) {
    const wanted = stemsOf(query).join(" ");
    const boostDocument = (id) => {
      const { name, isNamed, address } = PASSAGES[id];
      const isExact = name.split(", ").some((one) => stemsOf(one).join(" ") === wanted);
      return (isExact ? 3 : 1) * (isNamed ? 1.5 : 1) * (address.startsWith("library") ? 0.3 : 1);
    };
    const options = { boost: { name: 3 }, boostDocument, prefix: (word) => word.length > 3, combineWith: "AND" };
    const exact = index.search(query, options);
    const seen = {};
    return (exact.length ? exact : index.search(query, { ...options, fuzzy: 0.25 })).filter(({ id }) => {
      const { title, heading, isNamed } = PASSAGES[id];
      return isNamed || (seen[title + heading] = (seen[title + heading] ?? 0) + 1) <= MOST_IN_SECTION;
    });
  }

  function entry({ id, terms }) {
    const { address, title, heading, name, pieces } = PASSAGES[id];
    const marked = (text) =>
      text.split(/([\p{L}\p{N}]+)/u).map((word) => (terms.includes(stem(word.toLowerCase())) ? book.element("mark", {}, word) : word));
    const link = book.element("a", { href: address }, ...book.prose((name || heading).split(/(\\\(.*?\\\))/)));
    return book.element("li", {}, link, book.element("span", { className: "topic" }, title), book.element("div", {}, ...book.prose(pieces, marked)));
  }

  const [box, results] = [".bd-search-container input", "#search-results"].map((part) => document.querySelector(part));
  const summary = book.element("p", { className: "search-summary", role: "status" });
  const list = book.element("ul", { className: "found" });
  function show() {
    const found = find(box.value);
    const count = found.length > MOST ? `The best ${MOST} of ${found.length} passages.` : `Passages found: ${found.length}.`;
    summary.textContent = box.value.trim() ? count : "";
    window.MathJax?.typesetClear?.([list]);
    list.replaceChildren(...found.slice(0, MOST).map(entry));
    typeset(list);
  }

  let pause;
  results.className = "bd-article";
  results.append(summary, list);
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => (history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`), show()), PAUSE);
  });
  if (box.value) box.blur(); // or a phone's keyboard would cover the results
  show();
}
