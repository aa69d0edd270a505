// What the page's other scripts share. Users' text only ever becomes a text node.
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// A table that is wider than the screen says so.
for (const scroller of document.querySelectorAll(".scroll")) {
  const hint = Object.assign(element("p", "Scroll sideways for more columns →"), { className: "hint" });
  scroller.before(hint);
  const sizes = new ResizeObserver(() => { hint.hidden = scroller.scrollWidth <= scroller.clientWidth + 1; });
  sizes.observe(scroller);
  sizes.observe(scroller.firstElementChild);
}

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open])")];
  folded.forEach((each) => { each.open = true; });
  addEventListener("afterprint", () => folded.forEach((each) => { each.open = false; }), { once: true });
});
