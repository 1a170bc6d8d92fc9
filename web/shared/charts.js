// Bars and curves. Their labels are ordinary text, placed by percentages, so that they keep their size on any screen.

import { el, svg } from "./dom.js";

/** The least distance between two curves' names, as a share of the chart's height. */
const LABEL_GAP = 0.13;

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {number} x From 0 at the left to 1.
 * @param {number} y From 0 at the bottom to 1.
 */
export function placed(element, x, y) {
  Object.assign(element.style, { left: `${100 * x}%`, top: `${100 * (1 - y)}%` });
  return element;
}

/** @param {SVGElement[]} shapes They are drawn from 0 to 1 each way, and stretched to fit. */
export const canvas = (...shapes) =>
  svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" }, ...shapes);

/** @param {number[]} heights */
export const points = (heights) =>
  heights.map((y, index) => `${index / Math.max(1, heights.length - 1)},${1 - y}`).join(" ");

/**
 * @param {number} share
 * @param {string} figure
 */
export function bar(share, figure, kind = "") {
  const filled = el("i");
  filled.style.width = `${100 * Math.min(1, share)}%`;
  return el("span", `bar ${kind}`, el("span", "track", filled), el("span", "figure", figure));
}

/**
 * @typedef {object} Chart
 * @property {string} description
 * @property {string[]} labels One for each value of a curve. Some may be empty.
 * @property {{name: string, values: number[], kind: string}[]} curves
 * @property {number} most The value at the top.
 * @property {(value: number) => string} figure
 * @property {number} [marker] Where to draw an upright line, from 0 to 1.
 * @property {boolean} [showsFigures] Whether the first curve has each value written on it.
 */

/** @param {Chart} chart */
export function lineChart({ description, labels, curves, most, figure, marker, showsFigures }) {
  const x = (/** @type {number} */ index) => index / Math.max(1, labels.length - 1);
  const levels = [0, 0.5, 1];
  const rules = levels.map((y) => svg("line", { class: "rule", x2: 1, y1: y, y2: y }));
  if (marker !== undefined) rules.push(svg("line", { class: "marker", x1: marker, x2: marker, y2: 1 }));
  const lines = curves.map(({ values, kind }) =>
    svg("polyline", { class: kind, points: points(values.map((value) => value / most)) }),
  );
  const ends = curves
    .map((curve) => ({ ...curve, y: curve.values[curve.values.length - 1] / most }))
    .sort((one, other) => one.y - other.y);
  ends.forEach(
    (end, index) =>
      (end.y = Math.min(
        Math.max(end.y, (ends[index - 1]?.y ?? -LABEL_GAP / 2) + LABEL_GAP),
        1 - LABEL_GAP * (ends.length - 1 - index),
      )),
  );
  const plot = el(
    "div",
    "plot",
    canvas(...rules, ...lines.reverse()),
    ...levels.map((y) => placed(el("span", "level", figure(y * most)), 0, y)),
    ...labels.map((label, index) => placed(el("span", "label", label), x(index), 0)),
    ...ends.map(({ name, kind, y }) => placed(el("span", `name ${kind}`, name), 1, y)),
    ...(showsFigures ? curves[0].values : []).map((value, index) =>
      placed(el("span", "value", figure(value)), x(index), value / most),
    ),
  );
  return el("div", { class: "chart", role: "img", "aria-label": description }, plot);
}
