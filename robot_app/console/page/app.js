import { drawFaces, drawPicture } from "./camera.js";
import { offerChild } from "./child.js";
import "./controls.js";
import { $ } from "./dom.js";
import { drawFigure } from "./figure.js";
import { showForce } from "./force.js";
import { addIcons } from "./icons.js";
import { offerFaces, showStudy } from "./reception.js";
import { addLines, setUpSession, showSession } from "./session.js";
import { connect } from "./socket.js";
import { showBanner, showError, showStatus } from "./status.js";

let setup;

function onUpdate(update) {
  if (update.error) showError(update.error);
  if (update.setup) {
    setup = update.setup;
    document.body.className = setup.running ? "" : "idle";
    $("reception").hidden = !update.study;
    setUpSession(setup);
    offerChild(setup.child);
  }
  if (update.study) showStudy(update.study);
  if (update.lines?.length) addLines(update.lines);
  if (!update.state) return;
  const { robot, percept, session } = update.state;
  showStatus(update.state);
  showForce(update.state.force, update.force_picture);
  drawFigure(setup.body, robot.angles_rad, session?.eyes);
  if (percept) drawFaces(percept, session?.gestures ?? []);
  if (session) showSession(session, robot.volume_percent);
  else offerFaces(percept?.faces ?? []);
  $("assent").hidden = !setup.needs_assent || Boolean(session?.assented);
}

function onLost() {
  document.body.classList.add("offline");
  showBanner("The session has ended, or this page has lost it. The chest button also stops the robot.");
}

addIcons();
connect({ onUpdate, onPicture: drawPicture, onLost });
