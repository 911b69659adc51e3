// A contest's table before its game: who is there, and how long the others are waited for.
/** @import { Screen } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { countdownText } from "../contest/words.js";
import { button, iconButton } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { nameLabel, optionLabels, programNote } from "../core/wording.js";
import { stayAwake } from "../table/wake_lock.js";

/** @type {Screen} */
export default function fixtureScreen(app, signal) {
  const { client } = app;
  const first = client.state;
  if (!first?.fixture) return h("div");
  const { contest, round, table } = first.fixture;
  const [teams, countdown] = [h("div", "teams"), h("p", "pulse")];
  const draw = () => {
    const { state } = client;
    if (!state?.starts_at) return;
    paint(teams, state.seats, () => [0, 1].map((team) => teamPanel(state, team)));
    countdown.textContent = t("contest.standInsIn", { time: countdownText(state.starts_at - client.now()) });
  };
  client.listen({ snapshot: draw, events: draw }, signal);
  every(500, signal, draw);
  stayAwake(signal);
  draw();
  const back = () => app.go(`contest=${contest}`);
  return h(
    "div",
    "page contest narrow fixture",
    h(
      "header",
      "page-header",
      iconButton("back", t("fixture.standings"), back),
      h("h1", "", t("fixture.title", { round, table })),
      app.chat.button(),
    ),
    h("p", "about-contest", h("small", "", inRow(optionLabels(first.options)))),
    teams,
    countdown,
    button(t("fixture.standings"), back),
  );
}

/** @param {Snapshot} state @param {number} team */
const teamPanel = (state, team) =>
  h(
    "section",
    `panel team team-${team}`,
    h("h2", "", t("waiting.team", { number: team + 1 })),
    [state.seats[team], state.seats[team + 2]].map((seat) => {
      const person = seat.player ? seat : { ...seat, bot: true, name: "" };
      const note = seat.player ? t(seat.online ? "desk.isHere" : "contest.notHereYet") : t("level.expert");
      return h(
        "div",
        `place${seat.player && !seat.online ? " absent" : ""}`,
        avatar(person),
        h("b", "", nameLabel(state, person)),
        h("small", "", inRow([programNote(seat), note])),
      );
    }),
  );
