// The line at the top of the page that says when the hub cannot be reached.
/** @import { Client } from "../net/client.js" */
import { h } from "./dom.js";
import { t } from "./i18n.js";

// The banner waits this long, so that a quick reconnection shows nothing.
const DELAY = 700;

/** @type {Record<string, string>} */
const OBSTACLES = { origin: "connection.origin", connections: "connection.crowded", handshakes: "connection.crowded" };

/** @param {HTMLElement} banner @param {Client} client */
export function followConnection(banner, client) {
  let timer = 0;
  const status = () => {
    const { online, stalled, obstacle, me } = client;
    clearTimeout(timer);
    if (online && !stalled) return banner.replaceChildren();
    const waiting = online ? "error.unavailable" : me ? "connection.lost" : "connection.connecting";
    const text = () => t(OBSTACLES[obstacle] ?? waiting);
    timer = setTimeout(() => banner.replaceChildren(h("p", "", text())), DELAY);
  };
  client.listen({ status });
  status();
}
