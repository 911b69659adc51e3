// The strip at the top of every screen that has the operator's notice, and the warning of maintenance.
/** @import { Client } from "../net/client.js" */
import { iconButton } from "./controls.js";
import { h, paint } from "./dom.js";
import { t } from "./i18n.js";

/** @param {Client} client */
export function followNotices(client) {
  const strip = h("div", { id: "hub-notice", role: "status" });
  let [notice, read] = [{ text: "", maintenance: false }, ""];
  let doubted = false;
  const draw = () => {
    const lines = [notice.maintenance && t("hub.maintenance"), notice.text].filter(Boolean);
    const key = JSON.stringify([notice.text, notice.maintenance]);
    const close = () => {
      read = key;
      draw();
    };
    const words = () =>
      h(
        "p",
        { tabindex: 0 },
        lines.map((line) => h("span", { dir: "auto" }, line)),
      );
    paint(
      strip,
      [lines, read],
      () => lines.length > 0 && key !== read && [words(), iconButton("close", t("app.close"), close)],
    );
  };
  client.listen({
    frame: (frame) => {
      if (frame.type !== "notice") return;
      [notice, doubted] = [frame, false];
      if (!frame.text && !frame.maintenance) read = "";
      draw();
    },
    // It stays through an outage, which it may explain. The hub says it again after `hello`, if it still holds.
    status: async () => {
      doubted ||= !client.online && Boolean(notice.text || notice.maintenance);
      if (!doubted || !client.online) return;
      await client.ask("ping", {}, () => true).catch(() => {});
      if (doubted) [notice, doubted] = [{ text: "", maintenance: false }, false];
      draw();
    },
  });
  document.addEventListener("screenchange", draw);
  document.body.prepend(strip);
}
