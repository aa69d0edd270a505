// Each entry is [word, documents, a percentage per emotion]. They come most telling first.
{
  const PAGE = 15;
  const FEWEST_DOCUMENTS = 5;
  const UNSPACED = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
  const headings = [...document.querySelectorAll(".words thead th")];
  const isCommon = ([, documents]) => documents >= FEWEST_DOCUMENTS;
  let order = null; // or { column, sign }
  let first = 0;
  let index; // made at the first search

  // Looser than any tokenizer, and applied to both sides, so that every spelling finds its word.
  const loose = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f\u064b-\u0652\u0640\u200c\ufe0f]/g, "")
    .normalize("NFC").toLowerCase().replaceAll("ς", "σ").replace(/[’‘ʼ]/g, "'");

  // A stem is the start of its word, but for an ending of its own: puppi, from puppy.
  function stemOf(word) {
    for (let length = word.length; length >= Math.max(3, word.length - 7); length--) {
      const start = word.slice(0, length);
      const stem = [start, ...[..."iey"].map((end) => start + end)].find((each) => index.has(each));
      if (stem) return [stem];
    }
    return [];
  }

  // The longest known words, from the left.
  function piecesOf(run) {
    const pieces = [];
    for (let start = 0; start < run.length;) {
      let end = Math.min(run.length, start + 12);
      while (end > start + 1 && !index.has(run.slice(start, end))) end--;
      pieces.push(run.slice(start, end));
      start = end;
    }
    return pieces;
  }

  function partsOf(text) {
    const runs = text.replace(/'s\b/g, "").match(/[\p{L}\p{M}\p{N}']+|\p{Extended_Pictographic}/gu) ?? [];
    return runs.flatMap((run) => {
      if (index.has(run)) return [run];
      if (UNSPACED.test(run)) return piecesOf(run);
      return run.split("'").flatMap((part) => (data.isStemmed ? stemOf(part) : [part]));
    });
  }

  function searched(typed) {
    if (!index) {
      index = new Map();
      for (const entry of data.entries) {
        const key = loose(entry[0]);
        index.set(key, [...(index.get(key) ?? []), entry]);
      }
    }
    const wanted = loose(typed);
    const isWhole = index.has(wanted);
    const named = (isWhole ? [wanted] : partsOf(wanted)).flatMap((key) => index.get(key) ?? []);
    const longer = [...index].flatMap(([key, entries]) => (key.includes(wanted) ? entries : []));
    const found = [...new Set([...named, ...longer.sort((a, b) => b[1] - a[1])])];
    if (!found.length) return [found, "No such word is here. Try its first letters, or its plain form."];
    return [found, named.length && !isWhole ? `It is listed by its ${data.isStemmed ? "stem or " : ""}parts.` : ""];
  }

  function tableRow([word, documents, ...shares]) {
    const top = shares.indexOf(Math.max(...shares));
    const tag = Object.assign(element("bdi", data.names[top]), { className: "tag" });
    tag.style.cssText = headings[top + 2].style.cssText;
    const pinned = element("div", Object.assign(element("bdi", word), { className: "word" }), tag);
    const cells = shares.map((share, emotion) => {
      const cell = element("td", share);
      cell.style.cssText = `${headings[emotion + 2].style.cssText}; --share: ${0.7 * share}%`;
      return cell;
    });
    return element("tr", element("th", pinned), element("td", documents.toLocaleString("en")), ...cells);
  }

  function draw(from = 0) {
    const typed = byId("search").value.trim();
    let [found, hint] = typed ? searched(typed) : [data.entries.filter((entry) => !byId("common").checked || isCommon(entry)), ""];
    if (order) {
      const { column, sign } = order;
      const compare = column ? (a, b) => a - b : new Intl.Collator().compare;
      found = found.sort((a, b) => sign * compare(a[column], b[column]));
    }
    first = from;
    const shown = found.slice(first, first + PAGE);
    byId("rows").replaceChildren(...shown.map(tableRow));
    const range = found.length ? `${first + 1} to ${first + shown.length} of ${counted(found.length, "word")}.` : "";
    byId("found").textContent = `${range} ${hint}`.trim();
    byId("common").disabled = Boolean(typed); // a search looks at every word
    byId("previous").disabled = !first;
    byId("next").disabled = first + PAGE >= found.length;
  }

  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    order = { column, sign: order?.column === column ? -order.sign : column ? -1 : 1 };
    headings.forEach((each) => each.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", order.sign > 0 ? "ascending" : "descending");
    draw();
  }));
  byId("search").addEventListener("input", () => draw());
  byId("common").addEventListener("change", () => draw());
  byId("previous").addEventListener("click", () => draw(first - PAGE));
  byId("next").addEventListener("click", () => draw(first + PAGE));
  byId("common").checked = data.entries.filter(isCommon).length >= PAGE;
  draw();
  // The table keeps the height of its first page, so that the page stays still under a search.
  const scroller = document.querySelector("#dictionary .scroll");
  scroller.style.minHeight = `${scroller.offsetHeight}px`;
}
