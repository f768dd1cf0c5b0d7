// Buttons, forms and keys that stay the same in every session.

import { $, confirmed, make } from "./dom.js";
import { operate } from "./socket.js";

for (const button of document.querySelectorAll("button[data-action]")) {
  const { action, value, confirm } = button.dataset;
  button.onclick = async () => (!confirm || (await confirmed(confirm))) && operate(action, value);
}

for (const form of document.querySelectorAll("form[data-action]")) {
  form.onsubmit = (event) => {
    event.preventDefault();
    operate(form.dataset.action, form[0].value);
    if (form[0].tagName === "INPUT") form.reset();
    form[0].blur(); // so that the shortcuts work again
  };
}

for (const id of ["mode", "volume"]) {
  $(id).onchange = () => {
    operate(id, $(id).value);
  };
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return operate("stop");
  const typing = event.target.matches("input:not([type]), select");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = [...document.querySelectorAll("[data-key]")].find(
    (element) => element.dataset.key === event.key.toLowerCase() && element.offsetParent,
  );
  if (!target) return;
  event.preventDefault();
  if (target.tagName === "INPUT") target.focus();
  else target.click();
});

let textPx = 15;
for (const [id, change] of [["smaller", -1], ["larger", 2]]) {
  $(id).onclick = () => {
    textPx = Math.min(25, Math.max(12, textPx + change));
    document.documentElement.style.setProperty("--size", `${textPx}px`);
  };
}

$("past").ontoggle = async () => {
  const names = $("past").open ? await (await fetch("sessions")).json() : [];
  const link = (name) => make("a", { href: `sessions/${encodeURIComponent(name)}/`, target: "_blank" }, name);
  $("sessions").replaceChildren(...names.map((name) => make("li", {}, link(name))));
};
