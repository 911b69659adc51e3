// What can be done once a game is over: the rematch, its terms, and the ways on.
/** @import { App } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */
import { button, confirm, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { inRow, list, t } from "../core/i18n.js";
import { nameAt } from "../core/wording.js";
import { changeDialog } from "../dialogs/new_game.js";
import { allows } from "../net/allows.js";
import { practiceActions } from "../practice/ending.js";
import { isFree } from "../seating/places.js";
import { outlookText } from "../seating/ranked.js";
import { seatingDialog } from "../seating/seating.js";
import { agreeButton, termLabels } from "../seating/terms.js";
import { leaveTable } from "./leaving.js";

/** @param {App} app @param {Snapshot} state */
export function gameOverActions(app, state) {
  if (state.practice) return practiceActions(app, state, state.practice);
  const { game, seat, room, terms } = state;
  const home = button(t(state.solo ? "app.home" : "menu.leave"), () => leaveTable(app, state));
  const review = button(t("review.title"), () => app.go(`review=${game}`));
  const contest = state.fixture?.contest;
  if (contest) {
    const standings = primary(t("fixture.standings"), () => app.leaveFor(`contest=${contest}`));
    return [state.stopped?.why !== "forfeit" && review, standings];
  }
  if (!allows(state, "rematch")) {
    const daily = () => app.go(`daily=${state.day}`);
    return [home, review, state.day && primary(t(state.ranked ? "daily.result" : "daily.board"), daily)];
  }
  const hosting = state.host === app.client.me?.player;
  const mayVote = seat !== null && !state.rematch.includes(seat);
  const maySit = seat === null && state.seats.some(isFree);
  // This button comes where Rematch was, so a double tap must not start the game.
  const startNow = () =>
    confirm(t("over.start"), t("over.startWarning"), t("over.start"), () => app.send("start", { terms }));
  return [
    home,
    review,
    mayVote && primary(t("over.rematch"), () => game && app.send("rematch", { game, terms })),
    !mayVote && agreeButton(app, state),
    maySit && primary(t("over.sit"), () => app.send("join", { room, terms })),
    !mayVote && hosting && button(t("over.start"), startNow),
  ];
}

/** Who wants a rematch, and on what terms. @param {App} app @param {Snapshot} state */
export function rematchFacts(app, state) {
  if (state.practice || state.fixture || !allows(state, "rematch")) return [];
  return [votes(state), !(state.solo && state.seat !== null) && nextGame(app, state)];
}

/** The terms to which a vote for a rematch says yes. @param {App} app @param {Snapshot} state */
function nextGame(app, state) {
  /** The people so many places after the viewer. @param {string} key @param {number[]} places */
  const people = (key, places) => {
    const seats = places.map((place) => state.seats[((state.seat ?? 0) + place) % 4]).filter((each) => !isFree(each));
    return (
      state.seat !== null && seats.length > 0 && t(key, { name: list(seats.map(({ seat }) => nameAt(state, seat))) })
    );
  };
  const company = [people("tag.partner", [2]), people("tag.against", [1, 3])];
  const terms = t("over.next", { terms: inRow([...termLabels(state), ...company]) });
  // Seats says why a game is unranked. Here most reasons would push the score out of sight.
  const next = state.next_game;
  const outlook =
    next &&
    (next.ranked || next.reason === "unasked" || next.reason === "program"
      ? outlookText(next, state.options)
      : t("tag.unranked"));
  const mayChange = state.host === app.client.me?.player && allows(state, "configure");
  return h(
    "div",
    "rematch-terms",
    h("p", "", terms, outlook && h("b", "", outlook)),
    h(
      "div",
      "ways",
      mayChange && button(t("waiting.change"), () => changeDialog(app, app.client.state ?? state)),
      button(t("over.seats"), () => seatingDialog(app)),
    ),
  );
}

/** Who has asked for a rematch, and whom it waits for. @param {Snapshot} state */
function votes(state) {
  if (state.rematch.length === 0) return null;
  /** @param {number[]} seats */
  const names = (seats) => ({ name: list(seats.map((seat) => nameAt(state, seat))) });
  const silent = state.seats.filter((each) => !isFree(each) && !state.rematch.includes(each.seat));
  const others = silent.filter(({ seat }) => seat !== state.seat);
  const present = others.filter(({ online }) => online).map(({ seat }) => seat);
  const absent = others.filter(({ online }) => !online).map(({ seat }) => seat);
  const sentences = [
    silent.length > others.length && t("over.keen", names(state.rematch)),
    present.length > 0 && t("table.waitingFor", names(present)),
    absent.length > 0 && t("over.absent", names(absent)),
  ];
  return h(
    "div",
    { class: "votes", role: "status" },
    sentences.map((text) => text && h("p", "", text)),
  );
}
