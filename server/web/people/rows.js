// A list of people, each with a face, a name that opens their card, and something to do.
/** @import { Child } from "../core/dom.js" */
/** @import { Person } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { h } from "../core/dom.js";
import { inRow } from "../core/i18n.js";
import { nameLabel, programNote } from "../core/wording.js";
import { personButton } from "./person_link.js";

/**
 * @template {Person & {online?: boolean}} P
 * @param {P[]} people @param {(person: P) => {note?: string, actions?: Child}} detailsOf
 */
export const personList = (people, detailsOf) =>
  h(
    "ul",
    "people-list",
    people.map((person) => {
      const { note, actions } = detailsOf(person);
      const notes = inRow([programNote(person), note ?? false]);
      const words = h("span", "", h("b", "", nameLabel({ seats: people }, person)), notes && h("small", "", notes));
      const who = personButton(person.player, [avatar(person), words]);
      return h("li", person.online ? "online" : "", who, h("span", "doing", actions));
    }),
  );
