// Line drawings on a grid of 24.

import { h } from "./dom.js";

const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  hint: "M10 21h4M9 17h6v-2c2-1.5 3-3.5 3-6A6 6 0 0 0 6 9c0 2.5 1 4.5 3 6z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l5 5 9-11",
  open: "M3 19V5h6l2 3h10v11z",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  download: "M12 3v12M8 11l4 4 4-4M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  search: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5L21 21",
  chart: "M3 4v16h18M7 15l4-5 3 3 6-7",
  up: "M12 20V5M6 11l6-6 6 6",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  retry: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .5 4",
  turn: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  theme: "M12 3a9 9 0 1 0 9 9 6.5 6.5 0 0 1-9-9z",
  globe: "M12 2.5a9.5 9.5 0 1 0 .01 0M2.5 12h19M12 2.5c-6 5-6 14 0 19 6-5 6-14 0-19",
  help: "M12 2.5a9.5 9.5 0 1 0 .01 0M9.5 9.5c0-3.3 5-3.3 5 0 0 2-2.5 2-2.5 4M12 17v.01",
  dice: "M4 4h16v16H4zM8.5 8.5v.01M15.5 8.5v.01M12 12v.01M8.5 15.5v.01M15.5 15.5v.01",
  flag: "M5 21V4M5 4h14l-3 4.5 3 4.5H5",
  helmet: "M3 16a8 9 0 0 1 16 0zM19 16h3M11 7v9",
  jersey: "M8 4L2 8l2 4 3-1v9h10v-9l3 1 2-4-6-4c-1 3-7 3-8 0z",
  coin: "M12 3v18M16.5 7c-2-2.5-9-2.5-9 1.5 0 4.5 9 2.5 9 7 0 4-7.5 4-9.5 1",
  star: "M12 3l2.7 6 6.3.6-4.8 4.4 1.4 6.5-5.6-3.4-5.6 3.4 1.4-6.5L3 9.6 9.3 9z",
  people: "M9 4a3.5 3.5 0 1 0 .01 0M2 20c0-8 14-8 14 0M16 4c4 1 4 6 0 7M19 15c2 1 3 3 3 5",
  person: "M12 4a3.5 3.5 0 1 0 .01 0M5 20c0-8 14-8 14 0",
  phone: "M7 2.5h10v19H7zM11 18h2",
  history: "M4 4v5h5M4 9a8.5 8.5 0 1 1-.5 4M12 8v5l3 2",
  box: "M3 4h18v5H3zM5 9v11h14V9M10 13h4",
  horseshoe: "M5 4h3c-2 6-1 12 4 12s6-6 4-12h3c3 9 0 16-7 16S2 13 5 4z",
};

/** @param {keyof PATHS} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
