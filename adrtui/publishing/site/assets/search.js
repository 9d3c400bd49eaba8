// Search and filters. Titles and deciding sentences come with the page, and the full texts when somebody searches.
(() => {
  const BATCH = 40;
  const FOLDED_AT_ONCE = 250;
  const form = document.querySelector(".finder");
  const input = form.elements.q;
  const found = document.querySelector(".found");
  const results = document.querySelector(".results");
  const list = results.querySelector("ul");
  const more = results.querySelector(".more");
  const listing = document.querySelector(".listing");
  const heading = document.querySelector("h1");
  const listingsHeading = heading.textContent;
  let records = [];
  let matches = [];
  let words = [];
  let texts = "unasked"; // Then "loading", and then "ready" or "failed".
  let chosenStatus = null; // Until somebody chooses one, a search covers every status.

  // Each letter gives exactly one, so a place in the folded text is the same place in the original.
  const fold = (text) => text.replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, (letter) => letter.normalize("NFD")[0]).toLowerCase();

  window.adrRecords = ([names, ...rows]) => {
    records = rows.map((row) => {
      const record = Object.fromEntries(names.map((name, at) => [name, row[at]]));
      record.number = Number(record.id.match(/\d+$/)?.[0] ?? NaN);
      record.head = fold(`${record.id} ${record.title}`);
      record.summary = fold(`${record.decision} ${record.tags.join(" ")}`);
      record.text = record.folded = "";
      return record;
    });
    restore();
  };

  // A few hundred at a time, so that typing goes on while a large log's texts are prepared.
  window.adrTexts = (all, start = 0) => {
    records.slice(start, start + FOLDED_AT_ONCE).forEach((record, at) => {
      record.text = all[start + at] ?? "";
      record.folded = fold(record.text);
    });
    if (start + FOLDED_AT_ONCE < records.length) setTimeout(window.adrTexts, 0, all, start + FOLDED_AT_ONCE);
    else textsAre("ready");
  };

  function textsAre(state) {
    texts = form.dataset.texts = state;
    if (words.length) updateInPlace();
  }

  // The texts come at a moment that the reader did not choose, so what was shown and what had the focus must stay.
  function updateInPlace() {
    if (list.matches(":active")) return setTimeout(updateInPlace, 100); // A click needs its link until it has ended.
    const shown = list.children.length;
    const focused = matches[[...list.children].findIndex((each) => each.contains(document.activeElement))];
    update();
    const at = matches.indexOf(focused);
    while (!more.hidden && list.children.length < Math.max(shown, at + 1)) showMore();
    list.children[at]?.querySelector("a").focus({ preventScroll: true });
  }

  function loadTexts() {
    if (texts !== "unasked" || !records.length) return;
    texts = "loading";
    document.head.append(element("script", { src: "assets/texts.js", onerror: () => textsAre("failed") }));
  }

  function scoreOf(record, number) {
    if (record.number === number) return 1000;
    let score = 0;
    for (const word of words) {
      const at = record.head.indexOf(word);
      if (at >= 0) score += at && /[\p{L}\p{N}]/u.test(record.head[at - 1]) ? 5 : 12;
      else if (record.summary.includes(word)) score += 4;
      else if (record.folded.includes(word)) score += 1;
      else return 0;
    }
    if (words.length > 1 && record.folded.includes(words.join(" "))) score += 3;
    return score + (record.group === "retired" ? 0 : 0.5);
  }

  function update() {
    const query = fold(input.value.normalize("NFC")).trim();
    words = [...query.matchAll(/"([^"]+)"|[^\s"]+/g)].map((each) => each[1] ?? each[0]);
    if (words.length) loadTexts();
    const status = chosenStatus ?? (words.length ? "" : form.dataset.status);
    form.querySelectorAll("[name=status]").forEach((radio) => (radio.checked = radio.value === status));
    const [tag, log] = ["tag", "log"].map((name) => form.elements[name]?.value ?? "");
    remember({ q: input.value, status: chosenStatus === "" ? "all" : chosenStatus, tag, log });

    const isPlain = !words.length && !tag && !log && status === form.dataset.status;
    listing.hidden = !isPlain;
    results.hidden = isPlain;
    heading.textContent = isPlain ? listingsHeading : "Matching records"; // Not all of them need be in force.
    list.replaceChildren();
    found.textContent = "";
    if (isPlain) return;

    matches = records.filter(
      (each) => (!status || each.group === status) && (!tag || each.tags.includes(tag)) && (!log || each.log === log),
    );
    if (words.length) {
      const number = Number(query.match(/^(?:adr)?[-\s#]*(\d+)$/)?.[1] ?? NaN);
      matches.forEach((each) => (each.score = scoreOf(each, number)));
      matches = matches.filter((each) => each.score).sort((one, other) => other.score - one.score);
    }
    const count = matches.length === 1 ? "1 record matches." : `${matches.length || "No"} records match.`;
    const limit = { loading: " The full texts are still loading.", failed: " The full texts could not be loaded." }[texts];
    const scope = status || !form.dataset.status ? "" : " Records of every status are listed.";
    found.textContent = count + (matches.length ? scope : "") + ((words.length && limit) || "");
    showMore();
  }

  function showMore() {
    list.append(...matches.slice(list.children.length, list.children.length + BATCH).map(card));
    more.hidden = list.children.length >= matches.length;
  }

  function element(name, properties, ...children) {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children.filter(Boolean));
    return made;
  }

  // Everything that a record says enters the page as a text node, and never as markup.
  function marked(text) {
    const folded = fold(text);
    const parts = [];
    for (let at = 0; at < text.length; ) {
      const hits = words.map((word) => [folded.indexOf(word, at), word.length]).filter(([start]) => start >= 0);
      const [start, length] = hits.sort((one, other) => one[0] - other[0] || other[1] - one[1])[0] ?? [text.length, 0];
      parts.push(text.slice(at, start), length && element("mark", {}, text.slice(start, start + length)));
      at = start + length;
    }
    return parts;
  }

  const withCode = (text) =>
    text.split(/``?([^`]+)``?/).flatMap((piece, at) => (at % 2 ? element("code", {}, ...marked(piece)) : marked(piece)));

  function snippet(record) {
    const isOnlyInText = (each) => !record.head.includes(each) && !record.summary.includes(each) && record.folded.includes(each);
    const word = words.some(isOnlyInText) && [words.join(" "), ...words].find(isOnlyInText);
    const at = word ? record.folded.indexOf(word) : -1;
    if (at < 0) return null;
    const around = record.text.slice(Math.max(0, at - 70), at + word.length + 110);
    const whole = (at > 70 ? around.replace(/^\S{0,30}\s/, "… ") : around).replace(/\s\S{0,30}$/, " …");
    return element("p", { className: "snippet" }, ...marked(whole));
  }

  function card(record) {
    const glyph = element("span", { ariaHidden: "true" }, record.glyph);
    const facts = element(
      "div",
      { className: "facts" },
      element("span", { className: `badge ${record.status}` }, glyph, ` ${record.status_word}`),
      record.date && record.id && element("time", {}, record.date),
      record.changes && element("span", {}, record.changes),
      record.log && element("span", {}, record.log),
      ...record.tags.map((tag) => element("span", { className: "tag" }, ...marked(tag))),
    );
    const title = element("h3", {}, element("a", { href: `records/${record.page}` }, ...withCode(record.title)));
    const decision = record.decision && element("p", {}, ...withCode(record.decision));
    const id = element("span", { className: "id" }, record.id || record.date);
    return element("li", {}, id, element("div", {}, title, decision, snippet(record), facts));
  }

  // The address holds the search, so that it can be shared, and Back returns to it.
  function remember(state) {
    const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value)).toString();
    history.replaceState(null, "", query ? `?${query}` : location.pathname);
  }

  function restore() {
    const state = new URLSearchParams(location.search);
    input.value ||= state.get("q") ?? "";
    chosenStatus = state.get("status") === "all" ? "" : state.get("status");
    for (const name of ["tag", "log"]) if (form.elements[name]) form.elements[name].value = state.get(name) ?? "";
    if (location.hash === "#search") input.focus();
    if (document.activeElement === input) loadTexts();
    update();
  }

  function onKey(event) {
    const links = [...(results.hidden ? listing : list).querySelectorAll("h3 a")];
    const at = links.indexOf(event.target);
    if (at < 0 && event.target !== input) return;
    if (event.key === "Escape") input.focus();
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    (event.key === "ArrowDown" ? (links[at + 1] ?? more) : (links[at - 1] ?? input)).focus();
  }

  form.addEventListener("input", (event) => {
    if (event.target.name === "status") chosenStatus = event.target.value;
    if (records.length) update();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.click();
  });
  input.addEventListener("focus", loadTexts);
  more.addEventListener("click", () => {
    const shown = list.children.length;
    showMore();
    list.children[shown].querySelector("a").focus();
  });
  addEventListener("keydown", onKey);
})();
