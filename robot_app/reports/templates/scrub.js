const scrubber = document.getElementById("scrubber");
const transcript = document.getElementById("transcript");
const picture = document.getElementById("picture");
const rows = [...transcript.querySelectorAll("tr")];
const tiers = [...document.querySelectorAll("[data-tier]")].map((svg) => {
  const cursor = svg.appendChild(document.createElementNS(svg.namespaceURI, "line"));
  cursor.setAttribute("class", "cursor");
  cursor.setAttribute("y2", 1);
  svg.onclick = (click) => {
    const box = svg.getBoundingClientRect();
    show(((click.clientX - box.left) / box.width) * scrubber.max);
  };
  return { name: svg.dataset.tier, cursor, spans: [...svg.querySelectorAll("rect")] };
});

function show(t) {
  scrubber.value = t;
  document.getElementById("time").textContent = `${Math.floor(t / 60)}:${String(Math.floor(t % 60)).padStart(2, "0")}`;
  const states = [];
  for (const { name, cursor, spans } of tiers) {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, t);
    const span = spans.find(({ x, width }) => x.baseVal.value <= t && t < x.baseVal.value + width.baseVal.value);
    if (span) states.push(`${name}: ${span.textContent}`);
  }
  document.getElementById("state").textContent = states.join(" · ") || "–";
  const current = rows.findLast((row) => row.dataset.t <= t);
  for (const row of rows) row.classList.toggle("current", row === current);
  if (current) transcript.scrollTop = current.offsetTop - transcript.clientHeight / 2;
  if (picture) picture.src = `picture?t=${t}`;
}

scrubber.oninput = () => show(Number(scrubber.value));
for (const row of rows) row.onclick = () => show(Number(row.dataset.t));
show(0);
