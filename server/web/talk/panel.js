// The open chat. It takes its room from the table or the page, so it covers nothing.
/** @import { App } from "../core/app.js" */
/** @import { Requests } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { button, iconButton } from "../core/controls.js";
import { focus, h, paint } from "../core/dom.js";
import { has, t } from "../core/i18n.js";
import { nameLabel } from "../core/wording.js";
import { allows } from "../net/allows.js";
import { requestKey } from "../net/client.js";
import { personLink } from "../people/person_link.js";
import { phraseSign, phraseText } from "./phrases.js";

/** In code points. */
const MAX_LINE = 280;
/** A reader who has scrolled further up than this many pixels is reading, and is not pulled down. */
const NEAR_THE_END = 40;

/** @type {Requests["react"]["phrase"][]} */
const PHRASES = [
  "smile",
  "wow",
  "clap",
  "hello",
  "good_luck",
  "well_played",
  "thanks",
  "sorry",
  "no_hurry",
  "good_game",
];

/** What the reader may do, and what they should know first. @param {App} app */
function standing({ chat, client: { state } }) {
  if (chat.contest || !state) return { writes: true, phrases: false, note: t("chat.ofContest") };
  const writes = allows(state, "chat") || (allows(state, "chat_after_game") && state.phase === "over");
  const seated = state.seat !== null;
  const aside = state.phase === "playing" && !state.seats.some(({ player }) => player === chat.reader);
  const note = writes ? aside && t("chat.spectatorsOnly") : t(seated ? "chat.phrasesOnly" : "chat.afterGame");
  return { writes, phrases: seated, note };
}

/** @param {App} app @param {AbortSignal} signal */
export function showPanel(app, signal) {
  const { chat, client } = app;
  let choosing = false;
  const lines = h("div", { class: "chat-lines", role: "group", "aria-label": t("chat.title"), tabindex: 0 });
  // A phone's keyboard makes the panel shorter, and the latest lines are the ones being answered.
  const resizing = new ResizeObserver(() => lines.scrollTo(0, lines.scrollHeight));
  const isAtEnd = () => lines.scrollHeight - lines.scrollTop - lines.clientHeight < NEAR_THE_END;
  lines.onscroll = () => isAtEnd() && lines.classList.remove("has-more");
  const note = h("small", "chat-note");
  const phrases = h("div", "phrases", PHRASES.map(phraseButton));
  const input = h("input", {
    type: "text",
    dir: "auto",
    maxlength: MAX_LINE,
    autocomplete: "off",
    enterkeyhint: "send",
    value: chat.draft,
    placeholder: t("chat.write"),
    "aria-label": t("chat.write"),
    oninput: (event) => Object.assign(chat, { draft: event.target.value }),
  });
  const chooser = iconButton("smile", t("chat.phrases"), () => choose(!choosing));
  const send = h("button", { class: "round send", "aria-label": t("chat.send"), title: t("chat.send") }, icon("send"));
  const close = iconButton("close", t("app.close"), () => chat.toggle(false));
  const form = h("form", { onsubmit }, chooser, input, send, close);
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === "Escape" && chat.toggle(false);
  const node = h(
    "aside",
    { class: "chat paper", "aria-label": t("chat.title"), onkeydown },
    lines,
    phrases,
    note,
    form,
  );

  /** @param {Requests["react"]["phrase"]} phrase */
  function phraseButton(phrase) {
    const say = () => {
      app.send("react", { phrase });
      if (standing(app).writes || client.state?.phase === "waiting") choose(false);
      else chat.toggle(false);
    };
    return button(phraseSign(phrase), say, { "aria-label": phraseText(phrase) });
  }

  /** @param {boolean} on */
  function choose(on) {
    choosing = on;
    draw();
    lines.scrollTop = lines.scrollHeight;
    if (!node.contains(document.activeElement)) focus(chooser);
  }

  /** A line that is refused goes back into the field. @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = chat.draft = "";
    focus(input);
    choose(false);
    const said = await app.send("say", { text, contest: chat.contest, key: requestKey() });
    if (!said && !input.value) input.value = chat.draft = text;
  }

  function draw() {
    const now = standing(app);
    const atEnd = isAtEnd();
    phrases.hidden = !(choosing && now.phrases);
    lines.hidden = !phrases.hidden;
    chooser.hidden = !now.phrases;
    chooser.ariaPressed = String(!phrases.hidden);
    input.hidden = send.hidden = !now.writes;
    const remark = chat.contest && chat.lines.length ? "" : now.note || "";
    paint(note, remark, () => remark);
    (now.writes ? form : close).before(note);
    const seats = client.state?.seats ?? [];
    const grew = paint(lines, [chat.lines, seats.map(({ player, name }) => [player, name])], () => lineRows(app));
    if (atEnd) lines.scrollTop = lines.scrollHeight;
    else if (grew) lines.classList.add("has-more");
  }

  choosing = !standing(app).writes && (client.state?.phase !== "waiting" || chat.lines.length === 0);
  document.body.append(node);
  resizing.observe(node);
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    node.remove();
  });
  chat.addEventListener("change", draw, { signal });
  client.listen({ snapshot: draw, events: draw }, signal);
  draw();
  lines.scrollTop = lines.scrollHeight;
  // On a touch screen the keyboard would hide the lines that the reader came for.
  const types = !input.hidden && matchMedia("(pointer: fine)").matches;
  if (chat.summoned) focus(types ? input : lines.hidden ? phrases.firstElementChild : lines);
  chat.summoned = false;
}

/** One writer's lines in a row share a name. @param {App} app */
function lineRows({ chat, client }) {
  const shown = chat.lines.filter(({ phrase }) => !phrase || has(`phrase.${phrase}`));
  if (shown.length === 0) return h("p", "quiet", t("chat.empty"));
  const writers = [...new Map(shown.map((line) => [line.player, line])).values()];
  const company = { seats: [...(client.state?.seats ?? []), ...writers], me: chat.reader };
  return shown.map((line, i) => {
    const { player, aside, phrase, text } = line;
    const follows = shown[i - 1]?.player === player && shown[i - 1].aside === aside;
    const name = nameLabel(company, line);
    const watcher = aside && h("span", { role: "img", "aria-label": t("chat.spectator") }, icon("eye"));
    return h(
      "p",
      `chat-line${player === chat.reader ? " mine" : ""}${follows ? " follows" : ""}`,
      !follows && [
        avatar(line),
        h("b", "", personLink(player, name), line.program && h("small", "", ` ${t("seat.program")}`), watcher),
      ],
      h("span", { class: "words", dir: "auto" }, phrase ? phraseSign(phrase) : text),
    );
  });
}
