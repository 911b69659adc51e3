import { svg } from "../core/dom.js";
import { oval } from "./pen.js";

const SHIELD = "M12 3l8 3v5q0 7-8 10q-8-3-8-10V6Z";

const ICONS = {
  back: "M14 5l-7 7l7 7",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1c2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  bolt: "M13 3L5 14h6l-1 7l8-11h-6Z",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  chat: "M6 4h12q3 0 3 3v7q0 3-3 3h-6l-5 4v-4H6q-3 0-3-3V7q0-3 3-3M8.5 10q3.5 4 7 0",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9ZM5 15H4V4h11v1",
  cup: "M7 4h10v6a5 5 0 0 1-10 0ZM7 6H3q0 6 4.5 6M17 6h4q0 6-4.5 6M12 15v5M8 20h8",
  doubt: `${SHIELD}M12 8v4.5M12 16v.1`,
  download: "M12 4v11M8 11l4 4l4-4M5 20h14",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  eye: `M2 12q10-14 20 0q-10 14-20 0${oval(12, 12, 2.5)}`,
  fan: "M9 4h10v15H9ZM6 6L2.5 7.5L6.5 20",
  flag: "M6 21V4M6 5h13l-3 4l3 4H6",
  forward: "M10 5l7 7l-7 7",
  friends: `${oval(9, 8, 3.5)}M2 20c0-8 14-8 14 0M16 4.5c4 1 4 6 0 7M19 15q3 2 3 5`,
  gauge: `M5 19a9.5 9.5 0 1 1 14 0M11 12.6L8 8.5${oval(12, 14, 1.6)}`,
  last: "M4 12a8 8 0 1 0 3-6.2L4 9M4 4v5h5M12 8v4l3 2",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4l-4 4",
  menu: "M4 7h16M4 12h16M4 17h16",
  pause: "M8 5v14M16 5v14",
  person: `${oval(12, 8, 4)}M4 21c0-9 16-9 16 0`,
  phone: "M7 3h10v18H7ZM11 18h2",
  play: "M7 4l13 8l-13 8Z",
  plus: "M12 5v14M5 12h14",
  share: "M12 15V3M8 7l4-4l4 4M7 11H5v10h14V11h-2",
  sheet: "M5 3h14v18H5ZM9 8h6M9 12h6M9 16h3",
  sliders: `M4 7h8M18 7h2M4 17h2M12 17h8${oval(15, 7, 2.6)}${oval(9, 17, 2.6)}`,
  send: "M4 4l17 8l-17 8l3-8ZM7 12h7",
  smile: `${oval(12, 12, 9)}M8 14q4 4.5 8 0M9 9.5v.1M15 9.5v.1`,
  sun: `${oval(12, 12, 4)}M12 2v2.5M12 19.5V22M2 12h2.5M19.5 12H22M5 5l1.7 1.7M17.3 17.3L19 19M5 19l1.7-1.7M17.3 6.7L19 5`,
  undo: "M9 5L4 10l5 5M4 10h10a5.5 5.5 0 0 1 0 11h-3",
  values: `${oval(12, 12, 9)}M9.5 9.5c0-3.5 5.5-3.5 5 .3c-.3 1.7-2.5 1.7-2.5 3.7M12 17v.1`,
  verified: `${SHIELD}M8.5 12l2.5 2.5l4.5-5`,
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  svg(
    "svg",
    { viewBox: "0 0 24 24", class: `icon icon-${name}`, "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
