// The chips and the banner at the top.

import { $, make, setText } from "./dom.js";

const HOLDS = {
  link: "The link to the robot is lost. The session waits, and goes on by itself.",
  fall: "The robot has fallen. Sit it up, then press Resume.",
  disk: "The recording has stopped. Resume to go on unrecorded.",
  stop: "Stopped. Press Resume to go on.",
  button: "Stopped by the chest button. Press Resume to go on.",
  camera: "The camera gives no pictures. Press Resume to go on without them.",
  voice: "A line could not be spoken. Press Resume to try again.",
  break: "On a break, with the motors relaxed. Press Resume to go on.",
  console: "Paused, because this page was lost. Press Resume to go on.",
  pause: "Paused.",
};
const ERROR_SHOWN_MS = 8000;
let error = { text: "", until: 0 };

function chip(id, text, bad = false) {
  const element = $(id);
  element.hidden = text === null;
  element.classList.toggle("bad", bad);
  setText(element.querySelector("span") ?? element.appendChild(make("span")), text ?? "");
}

export function showBanner(text) {
  $("banner").hidden = !text;
  setText($("banner"), text ?? "");
}

export function showError(text) {
  error = { text, until: Date.now() + ERROR_SHOWN_MS };
}

export function showStatus({ robot, fps, session }) {
  const { connected, battery_percent: battery, hottest_c: heat } = robot;
  chip("link", connected ? "Connected" : "Link lost", !connected);
  chip("fps", `${fps} fps`, fps < 4);
  chip("battery", battery === null ? null : `${battery}%`, battery <= 15);
  chip("heat", heat === null ? null : `${Math.round(heat)} °C`, heat >= 70);
  chip("storing", session?.storing.length ? `Recording ${session.storing.join(", ")}` : "Not recording");
  const hold = Object.keys(HOLDS).find((name) => session?.holds.includes(name));
  showBanner(Date.now() < error.until ? error.text : HOLDS[hold]);
}
