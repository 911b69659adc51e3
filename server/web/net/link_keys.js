// The keys of invite links, which get us in though neighbours on our network have sent wrong codes.
import { CONTEST_PAGES, route } from "../core/router.js";

const STORED = "belote.1.linkKeys";
const MAX_KEPT = 20;

/** @param {string} venue @param {string} code @param {string} [key] */
export const keyedAddress = (venue, code, key) => `${venue}=${code}${key ? `&key=${key}` : ""}`;

export class LinkKeys {
  /** By code. A tab keeps them through a reload, since a room's address drops its key. @type {Map<string, string>} */
  #keys = new Map();

  constructor() {
    try {
      this.#keys = new Map(JSON.parse(sessionStorage.getItem(STORED) ?? "[]"));
    } catch {
      // Storage is blocked.
    }
  }

  /** @param {{room?: unknown, contest?: unknown, link_key?: string}} frame */
  note({ room, contest, link_key }) {
    const code = String(room ?? contest).toUpperCase();
    if (!link_key || this.#keys.get(code) === link_key) return;
    this.#keys = new Map([...this.#keys, /** @type {const} */ ([code, link_key])].slice(-MAX_KEPT));
    try {
      sessionStorage.setItem(STORED, JSON.stringify([...this.#keys]));
    } catch {
      // They then last until the page is reloaded.
    }
  }

  /** The fields, with a link in place of a code whose key is known. @template {object} T @param {T} fields @returns {T} */
  addedTo(fields) {
    const { argument, params } = route();
    this.note({ room: argument, link_key: params.key });
    for (const venue of ["room", "contest"]) {
      const code = Object(fields)[venue];
      const key = typeof code === "string" && this.#keys.get(code.toUpperCase());
      if (key) return { ...fields, [venue]: keyedAddress(venue, code, key) };
    }
    return fields;
  }
}

/** The contest that the page's address names. */
export function contestInAddress() {
  const { name, argument } = route();
  return CONTEST_PAGES.includes(name) ? argument : undefined;
}
