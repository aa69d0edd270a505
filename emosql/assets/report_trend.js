// Fits the chart to the page, and reads out one period. The chart library does the rest.
{
  const MOST_LINES_AT_FIRST = 8;
  const AXIS_WIDTH = 62;
  const NARROWEST = 160;
  const buttons = [...document.querySelectorAll(".picker button")];
  const periods = data.chart.concat[0].data.values;
  const [peak] = data.chart.concat[0].vconcat[0].layer.at(-1).data?.values ?? [];
  const slider = byId("period");
  const percent = (share) => `${Math.round(100 * share)}%`;
  let picked = -1;
  let view;
  let width;

  function pick(line) {
    picked = line;
    buttons.forEach((button) => button.setAttribute("aria-pressed", Number(button.value) === line));
    view?.signal("picked", line).runAsync();
  }

  function read(start) {
    const place = periods.findIndex((period) => period.start === start);
    if (place < 0) return;
    const { documents, value, margin } = periods[place];
    const day = new Date(start).toISOString().slice(0, 10);
    const [emotion, stories] = data.leads[day];
    slider.value = place;
    slider.setAttribute("aria-valuetext", day);
    byId("when").textContent = `${day}: ${counted(documents, "document")}`;
    byId("shares").replaceChildren(...data.names.map((name, line) => (
      element("span", element("bdi", name), " ", element("b", percent(value[line])), ` ±${Math.round(100 * margin[line])}`)
    )));
    byId("told").replaceChildren(...stories.map(({ text, share, votes }) => (
      element("li", element("bdi", text), " ", element("small", `${percent(share)} `, element("bdi", emotion), ` of ${counted(votes, "vote")}`))
    )));
  }

  async function draw() {
    if (width === byId("chart").clientWidth) return;
    width = byId("chart").clientWidth;
    const chart = structuredClone(data.chart);
    const inner = Math.max(width - AXIS_WIDTH, NARROWEST);
    chart.params.find(({ name }) => name === "panel_width").value = inner;
    chart.concat.flatMap((panel) => panel.vconcat).forEach((part) => { part.width = inner; });
    view?.finalize();
    ({ view } = await vegaEmbed("#chart", chart, { mode: "vega-lite", renderer: "svg", actions: false }));
    view.addEventListener("click", (_, item) => read(Number((item?.datum?.datum ?? item?.datum)?.start)));
    pick(picked);
  }

  buttons.forEach((button) => button.addEventListener("click", () => pick(Number(button.value))));
  slider.max = periods.length - 1;
  slider.addEventListener("input", () => read(periods[slider.value].start));
  slider.addEventListener("focus", () => read(periods[slider.value].start));
  if (data.names.length > MOST_LINES_AT_FIRST) {
    const totals = data.names.map((_, line) => periods.reduce((sum, each) => sum + each.value[line] * each.documents, 0));
    pick(peak?.line ?? totals.indexOf(Math.max(...totals)));
  }
  let drawing = draw();
  addEventListener("resize", () => { drawing = drawing.then(draw); });
}
