// What the page asks of the hub outside its WebSocket.
import { PATIENCE, Refusal } from "./socket.js";

/** An answer's text; null if the hub has none to give. @param {string} path @param {Record<string, string>} [headers] */
async function get(path, headers) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const response = await fetch(path, { headers, cache: "no-store", signal: giveUp.signal });
    if (response.ok) return await response.text();
    if (response.status < 500 && response.status !== 429) return null;
  } catch {
    // As for a server's error: nothing is known.
  } finally {
    clearTimeout(timer);
  }
  throw new Refusal("lost");
}

/** @param {string} action */
const spare = (action) => get("spare", { "X-Belote-Spare": action });

/** The copy of the token in the hub's cookie, which outlives what Safari deletes after a week. */
export const fetchSpare = async () => (await spare("fetch")) ?? "";

/** Whether it was saved. @param {string} token Empty to clear it. */
export const saveSpare = (token) =>
  spare(token ? `save ${token}` : "clear").then(
    (answer) => answer !== null,
    () => false,
  );

/** Why the hub refuses this browser's WebSocket, or nothing. */
export const whyRefused = async () =>
  (await get(`why?${new URLSearchParams({ origin: location.origin })}`).catch(() => "")) ?? "";

/** `version` if some hub still serves that version of the page; else a hub's own. @param {string} version */
export const servedVersion = async (version) => (await get(`v/${version}/version`).catch(() => null)) ?? version;
