// The graph of a game, for Othello's lead and Long Shot's chances alike.

import { h } from "./dom.js";

/**
 * @typedef {import("./dom.js").Child} Child
 * @typedef {[number, number]} Point Shares of the width and of the height, from the top left.
 */

/** @type {(points: Point[]) => string} */
export const through = (points) =>
  points
    .map(([x, y], at) => `${at ? "L" : "M"}${(100 * x).toFixed(2)} ${(100 * y).toFixed(2)}`)
    .join("");

/** @type {(look: string, point: Point, ...children: Child[]) => Child} */
export const pin = (look, [x, y], ...children) =>
  h(`span.pin.${look}`, { "--x": x, "--y": y }, children);

/**
 * The lines stretch to any shape, so whatever must keep its own is laid over them.
 * @param {string} label
 * @param {Child[]} scale What the top and the bottom stand for. It stands beside the lines.
 * @param {Child} lines
 * @param {Child} overlay
 * @param {(share: number) => void} [onPick] Gets how far along the tap was.
 */
export function graph(label, scale, lines, overlay, onPick) {
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick((clientX - left) / width);
  };
  return h(
    "div.graph",
    { role: "img", "aria-label": label },
    h("div.scale", {}, scale),
    h(
      "div.plot",
      { onclick: onPick && onclick, is: { tappable: onPick } },
      h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines),
      overlay,
    ),
  );
}
