// Each entry is [word, documents, a percentage per emotion]. Words only ever become textContent.
const entries = JSON.parse(document.getElementById("entries").textContent);
const search = document.getElementById("search");
const headings = [...document.querySelectorAll(".words thead th")];
const SHOWN = 25;
const FEWEST_DOCUMENTS = 5; // sorted by an emotion, words seen once would fill the top
let sortColumn = 0; // none: the entries come most telling first

function tableRow([word, documents, ...shares]) {
  const row = document.createElement("tr");
  row.appendChild(document.createElement("th")).textContent = word;
  row.insertCell().textContent = documents.toLocaleString("en");
  shares.forEach((share, index) => {
    const cell = row.insertCell();
    cell.textContent = share;
    cell.style.cssText = `${headings[index + 2].style.cssText}; --share: ${0.7 * share}%`;
  });
  return row;
}

function draw() {
  const wanted = search.value.trim().normalize("NFC").toLowerCase().replaceAll("’", "'");
  const rank = ([word, documents]) => (word === wanted ? 2 : Number(documents >= FEWEST_DOCUMENTS));
  const found = entries
    .filter(([word]) => word.includes(wanted))
    .sort((a, b) => rank(b) - rank(a) || (sortColumn && b[sortColumn] - a[sortColumn]));
  document.getElementById("rows").replaceChildren(...found.slice(0, SHOWN).map(tableRow));
  document.getElementById("found").textContent = found.length
    ? `Showing ${Math.min(found.length, SHOWN)} of ${found.length.toLocaleString("en")}`
    : "No word matches.";
}

headings.forEach((heading, column) => {
  heading.querySelector("button")?.addEventListener("click", () => {
    headings[sortColumn].removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", "descending");
    sortColumn = column;
    draw();
  });
});
search.addEventListener("input", draw);
draw();
