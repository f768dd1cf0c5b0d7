// The running session: its step, expected answers, progress and transcript.

import { $, clock, confirmed, make, rebuild, setText, words } from "./dom.js";
import { operate } from "./socket.js";

let shownStep;

export function setUpSession({ who, dialogues, motions, expressions }) {
  $("baseline").hidden = !expressions;
  setText($("who"), who);
  $("transcript").replaceChildren();
  $("motion").replaceChildren(...motions.map((name) => make("option", { value: name }, words(name))));
  const stepButton = (dialogue, step) => {
    const value = `${dialogue}/${step}`;
    const onclick = async () => (await confirmed(`Go to the step “${step}”?`)) && operate("goto", value);
    return make("button", { value, onclick }, words(step));
  };
  const lists = dialogues.flatMap(({ name, title, steps }) => [
    make("h3", {}, title),
    ...steps.map((step) => stepButton(name, step)),
  ]);
  $("progress").replaceChildren(...(lists.length ? lists : [make("p", { className: "quiet" }, "Free play: no dialogue.")]));
  shownStep = undefined;
}

export function showSession({ t, step, visited, saying, question, holds, mode }, volume) {
  setText($("step"), step ? step.map(words).join(" › ") : "Following and reacting");
  setText($("clock"), clock(t));
  setText($("saying"), saying);
  $("patience").value = question?.deadline_t ? Math.max(0, question.deadline_t - t) / question.timeout_s : 0;
  rebuild($("answers"), [question?.answers, question?.proposal, mode], () => (question ? answerButtons(question, mode) : []));
  const held = holds.some((reason) => reason !== "link");
  $("pause").hidden = held;
  $("resume").hidden = !held;
  for (const [id, value] of [["mode", mode], ["volume", volume]]) {
    if (document.activeElement !== $(id)) $(id).value = value;
  }
  if (step && step.join("/") !== shownStep) showProgress((shownStep = step.join("/")), visited);
}

function answerButtons({ answers, proposal }, mode) {
  const button = (label, hint, key, onclick, className = "") => {
    const title = make("span", {}, `${words(label)} `, ...(key ? [make("kbd", {}, key.toUpperCase())] : []));
    const element = make("button", { onclick, className }, title, make("small", {}, hint));
    element.dataset.key = key;
    return element;
  };
  // Its place is kept, so that no button moves under a finger when the robot decides.
  const confirm = button("Confirm", words(proposal ?? "nothing yet"), "c", () => operate("confirm"), "primary");
  confirm.disabled = !proposal;
  return [
    ...Object.entries(answers).map(([name, ways], index) =>
      button(name, ways.join(", "), index < 9 ? String(index + 1) : "", () => operate("answer", name)),
    ),
    button("no answer", "", "0", () => operate("answer", "")),
    ...(mode === "confirm" ? [confirm] : []),
  ];
}

function showProgress(current, visited) {
  const list = $("progress");
  for (const button of list.querySelectorAll("button")) {
    button.classList.toggle("visited", visited.includes(button.value));
    button.ariaCurrent = button.value === current ? "step" : null;
    if (button.value === current) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  }
}

export function addLines(lines) {
  const list = $("transcript");
  for (const { t, who, text } of lines.filter((line) => line.who !== "step")) {
    list.append(make("li", { className: who }, ...[clock(t), who, text].map((part) => make("span", {}, part))));
  }
}
