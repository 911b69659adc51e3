/** @import { App } from "../core/app.js" */
import { FACES, faceAvatar } from "../art/avatar.js";
import { button, dialog } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {App} app */
export function facePicker(app) {
  const worn = app.faces.of(app.client.me?.player ?? "");
  const choices = Array.from({ length: FACES }, (_, face) => {
    const choose = () => {
      node.close();
      app.attempt(app.faces.choose(face));
    };
    const label = t("people.faceNumber", { number: face + 1 });
    return button(faceAvatar(face), choose, {
      class: "player-link",
      "aria-label": label,
      "aria-pressed": face === worn,
    });
  });
  const node = dialog(t("face.title"), h("div", "face-choices", choices));
}
