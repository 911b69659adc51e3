// The line at the top of the page that says when the hub cannot be reached.
/** @import { Client } from "../net/client.js" */
import { h } from "./dom.js";
import { t } from "./i18n.js";

// The banner waits this long, so that a quick reconnection shows nothing.
const DELAY = 700;
// How long a first connection is called slow, before the hub is said to be out of reach.
const HOPE = 3000;

/** @type {Record<string, string>} */
const OBSTACLES = { origin: "connection.origin", connections: "connection.crowded", handshakes: "connection.crowded" };

/** @param {HTMLElement} banner @param {Client} client */
export function followConnection(banner, client) {
  let timer = 0;
  const status = () => {
    const { online, stalled, obstacle, me } = client;
    clearTimeout(timer);
    if ((online && !stalled) || client.barred) return banner.replaceChildren();
    /** @param {string} waiting */
    const say = (waiting) => {
      const key = online || navigator.onLine ? (OBSTACLES[obstacle] ?? waiting) : "connection.offline";
      banner.replaceChildren(h("p", "", t(key)));
    };
    timer = setTimeout(() => {
      say(online ? "error.unavailable" : me ? "connection.lost" : "connection.connecting");
      if (!online && !me) timer = setTimeout(say, HOPE, "connection.unreachable");
    }, DELAY);
  };
  client.listen({ status });
  addEventListener("online", status);
  addEventListener("offline", status);
  status();
}
