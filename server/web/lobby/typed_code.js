// What a typed code or a pasted link leads to: a table, or else a contest.
/** @import { Client } from "../net/client.js" */
import { CONTEST_PAGES, route } from "../core/router.js";
import { keyedAddress } from "../net/link_keys.js";
import { Refusal } from "../net/socket.js";

/** Rejects with the hub's `Refusal`. @param {Client} client @param {string} typed */
export async function addressFor(client, typed) {
  const { name, argument, params } = route({ hash: "", search: typed });
  if (CONTEST_PAGES.includes(name))
    return `${keyedAddress(name, argument, params.key)}${params.invite ? `&pair=${params.pair}&invite=${params.invite}` : ""}`;
  try {
    return keyedAddress("room", (await client.ask("peek", { room: typed })).listing.room, params.key);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "unknown_room")) throw error;
    const found = await client.ask("contest", { contest: typed }).catch(() => Promise.reject(error));
    return `contest=${found.contest}`;
  }
}
