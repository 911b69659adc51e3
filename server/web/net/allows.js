/** @import { Listing, Snapshot } from "./types.js" */

/** Whether this table allows it. @param {Snapshot | Listing} room @param {Snapshot["allows"][number]} what */
export function allows(room, what) {
  if (room.allows) return room.allows.includes(what);
  // A hub of the first release does not say. These are all the tables that it has.
  if (room.kind === "daily") return what === "keep_seat";
  if (room.kind === "quick") return ["invite", "rematch", "quick", "own_secret"].includes(what);
  const { visibility } = "settings" in room ? room.settings : room;
  if (visibility === "public") return ["invite", "configure", "rematch", "own_secret"].includes(what);
  return !["quick", "reserve", "undo", "concede", "chat", "chat_after_game"].includes(what);
}
