// Small charts. Time runs left to right in every language, as the play does.
/** @import { DayReply } from "../net/types.js" */
import { h, svg } from "../core/dom.js";
import { num, signed, t } from "../core/i18n.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [320, 160, 36, 310, 10, 138];

/** Grid lines at round figures that take in these values, and each value's height. @param {number[]} values @param {(value: number) => string} word */
function scale(values, word) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = [10, 20, 50, 100, 250, 500].find((size) => most - least <= 4.5 * size) ?? Math.ceil(most / 4000) * 1000;
  const low = Math.floor(least / step) * step;
  const high = Math.max(low + step, Math.ceil(most / step) * step);
  /** @param {number} value */
  const y = (value) => BOTTOM - ((value - low) / (high - low)) * (BOTTOM - TOP);
  const grid = Array.from({ length: (high - low) / step + 1 }, (_, i) => low + i * step).flatMap((value) => [
    svg("path", { class: value ? "rule" : "rule zero", d: `M${LEFT} ${y(value)}H${RIGHT}` }),
    svg("text", { x: LEFT - 5, y: y(value) + 3.5, "text-anchor": "end" }, word(value)),
  ]);
  return { y, grid };
}

/** As many labels as fit. @param {string[]} labels @param {(index: number) => number} x @param {number} most */
const axis = (labels, x, most) =>
  labels.map(
    (label, i) =>
      i % Math.ceil(labels.length / most) === 0 &&
      svg("text", { x: x(i), y: HEIGHT - 6, "text-anchor": "middle" }, label),
  );

/** @param {string} label @param {[string, string][]} keys Each series' class and name. @param {import("../core/dom.js").Child[]} parts */
function chart(label, keys, ...parts) {
  const legend = keys.map(([kind, name]) => h("span", "", h("i", kind), name));
  return h(
    "figure",
    "chart",
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, ...parts),
    keys.length > 1 && h("figcaption", "", legend),
  );
}

/**
 * @param {string} label What a screen reader hears. @param {string[]} labels One for each point.
 * @param {{name: string, values: number[]}[]} series @param {{most?: number, marked?: number}} [options]
 */
export function lineChart(label, labels, series, { most = 12, marked } = {}) {
  const { y, grid } = scale(
    series.flatMap(({ values }) => values),
    num,
  );
  /** @param {number} i */
  const x = (i) => LEFT + 8 + (i * (RIGHT - LEFT - 16)) / Math.max(1, labels.length - 1);
  const lines = series.map(({ values }, side) =>
    svg(
      "g",
      { class: `series series-${side}` },
      svg("polyline", { points: values.map((value, i) => `${x(i)},${y(value)}`).join(" ") }),
      values.length <= 30 && values.map((value, i) => svg("circle", { cx: x(i), cy: y(value), r: 2.6 })),
    ),
  );
  const band =
    marked !== undefined &&
    svg("rect", { class: "band", x: x(marked - 1), y: TOP, width: x(1) - x(0), height: BOTTOM - TOP });
  const keys = series.map(({ name }, side) => /** @type {[string, string]} */ ([`series-${side}`, name]));
  return chart(label, keys, band, grid, axis(labels, x, most), lines.reverse());
}

/** Each deal's margin as a bar, with the field's as a dash and the expert's as a diamond. @param {DayReply["deals"]} deals */
export function dealChart(deals) {
  const { y, grid } = scale(
    [0, ...deals.flatMap(({ margin, field, expert }) => [margin, field ?? 0, expert ?? 0])],
    signed,
  );
  const room = (RIGHT - LEFT) / deals.length;
  const half = Math.min(13, room * 0.3);
  /** @param {number} i */
  const x = (i) => LEFT + room * (i + 0.5);
  const marks = deals.flatMap(({ margin, field, expert }, i) => [
    svg("rect", {
      class: "own",
      x: x(i) - half,
      y: y(Math.max(0, margin)),
      width: 2 * half,
      height: Math.max(1.5, Math.abs(y(margin) - y(0))),
      rx: 2,
    }),
    field !== null && svg("path", { class: "crowd", d: `M${x(i) - half * 1.3} ${y(field)}h${half * 2.6}` }),
    expert !== null && svg("path", { class: "expert", d: `M${x(i)} ${y(expert) - 5}l5 5l-5 5l-5-5z` }),
  ]);
  /** @type {[string, string][]} */
  const keys = [
    ["own", t("seat.you")],
    ["crowd", t("daily.field")],
    ["expert", t("level.expert")],
  ];
  const numbers = deals.map(({ deal }) => num(deal));
  return chart(t("daily.chart"), keys, grid, axis(numbers, x, 14), marks);
}
