// Between a study's sessions: confirm participant, condition and partner.

import { $, make, rebuild, setText } from "./dom.js";
import { operate, send } from "./socket.js";

const option = (value, label) => make("option", { value }, label);
let participants = [];

export function showStudy(study) {
  participants = study.participants;
  setText($("study-title"), study.title);
  const choices = participants.map(({ id, state }) => option(id, `${id} (${state})`));
  $("participant").replaceChildren(option("", "Choose…"), ...choices);
  $("condition").replaceChildren(option("", "Choose…"), ...study.conditions.map((name) => option(name, name)));
  $("face").value = "";
  showParticipant();
}

export function offerFaces(faces) {
  const select = $("face");
  const chosen = select.value;
  const ids = faces.map(({ id }) => id);
  if (document.activeElement === select) return;
  rebuild(select, ids, () => [
    option("", "Choose…"),
    ...ids.map((id) => option(id, `Face ${id}`)),
    option("none", "Whoever sits down"),
  ]);
  select.value = [...select.options].some(({ value }) => value === chosen) ? chosen : "";
}

function showParticipant() {
  const chosen = participants.find(({ id }) => id === $("participant").value);
  $("condition").value = chosen?.condition ?? "";
  $("pilot").checked = Boolean(chosen?.pilot);
  $("resume-session").checked = chosen?.state === "interrupted";
  $("resume-choice").hidden = chosen?.state !== "interrupted";
  const stored = chosen?.stores.length ? `Will store: ${chosen.stores.join(", ")}.` : "No consent: nothing will be stored.";
  setText($("consent"), chosen ? stored : "The robot is silent, and nothing is being recorded.");
}

$("participant").onchange = showParticipant;
$("face").onchange = ({ target }) => operate("partner", target.value);
$("reception").onsubmit = (event) => {
  event.preventDefault();
  send({
    type: "start",
    participant: $("participant").value,
    condition: $("condition").value,
    face: $("face").value === "none" ? null : Number($("face").value),
    pilot: $("pilot").checked,
    resume: $("resume-session").checked,
  });
};
