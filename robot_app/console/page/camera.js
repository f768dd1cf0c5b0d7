// The picture, with a button on each face that makes it the partner.

import { $, make, setText, words } from "./dom.js";
import { operate } from "./socket.js";

const boxes = new Map();

export async function drawPicture(jpeg) {
  const picture = await createImageBitmap(jpeg);
  const canvas = $("camera");
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
}

export function drawFaces({ faces, partner, conduct, width, height }, gestures) {
  for (const [id, box] of boxes) {
    if (!faces.some((face) => face.id === id)) {
      box.remove();
      boxes.delete(id);
    }
  }
  for (const { id, box: [x, y, w, h], expression } of faces) {
    if (!boxes.has(id)) {
      const box = make("button", { title: "Make this the partner", onclick: () => operate("partner", id) }, make("span"));
      boxes.set(id, $("faces").appendChild(box));
    }
    const box = boxes.get(id);
    const isPartner = id === partner?.id;
    const percent = (pixels, whole) => `${(100 * pixels) / whole}%`;
    Object.assign(box.style, {
      left: percent(x, width),
      top: percent(y, height),
      width: percent(w, width),
      height: percent(h, height),
    });
    box.classList.toggle("partner", isPartner);
    const away = conduct.looking !== "look_at_robot" && conduct.looking;
    const seen = isPartner ? [expression, ...conduct.cues, away] : ["bystander"];
    setText(box.firstChild, [`Face ${id}`, ...seen.filter(Boolean).map(words)].join(" · "));
  }
  setText($("gestures"), gestures.filter((name) => !name.startsWith("look_")).map(words).join(", "));
}
