// Whether reloading the page now would take something from the reader.
/** @import { Client } from "../net/client.js" */
/** @import { Snapshot } from "../net/types.js" */

const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=range], [readonly])";

/** A thrown-in deal has no pause worth the name, so the next one is waited out too. @param {Snapshot} state */
function isInDeal({ phase, deal, sheet }) {
  const last = sheet.at(-1);
  return phase === "playing" && !(last && last.number === deal?.number && last.outcome !== "passed");
}

/** Returns the test. It has to be made early, to see what is typed and asked for. @param {Client} client */
export function watchReader(client) {
  /** @type {Set<HTMLInputElement>} */
  const edited = new Set();
  /** The hub forgets a request for a seat when its connection closes. */
  let askedForSeat = false;
  document.addEventListener("input", ({ target }) => edited.add(/** @type {HTMLInputElement} */ (target)), true);
  client.listen({
    asked: (type, { on }) => {
      if (["knock", "reserve", "leave"].includes(type)) askedForSeat = type !== "leave" && on !== false;
    },
    frame: ({ type }) => {
      if (type === "verdict") askedForSeat = false;
    },
  });

  return () => {
    for (const field of edited) if (!field.isConnected) edited.delete(field);
    const { state, inside } = client;
    return Boolean(
      (state ? isInDeal(state) : inside) ||
        askedForSeat ||
        document.fullscreenElement ||
        document.querySelector("dialog[open]") ||
        document.activeElement?.matches(TEXT_FIELD) ||
        [...edited].some((field) => field.value && (field.form || field.matches(TEXT_FIELD))),
    );
  };
}
