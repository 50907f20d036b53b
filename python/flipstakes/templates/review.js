// Steps through the reviewed games. Users' text only ever goes into text nodes.
"use strict";

const PASS = 64;
const CELL = 40;
const PLOT = { left: 34, width: 356, middle: 88, reach: 76 };
const SIDES = { X: "Black", O: "White" };

const byId = (id) => document.getElementById(id);
const games = JSON.parse(byId("data").textContent);

// The board shows `ply` moves of the game; or, in place of the last, `along` of its better line.
let game, ply, along;

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);

function button(label, action, attributes = {}) {
  return Object.assign(html("button", attributes, label), { onclick: action });
}

const moveName = (move) => (move === PASS ? "pass" : "abcdefgh"[move % 8] + ((move >> 3) + 1));
const sideAt = (index) => "XO"[(index + (game.start.endsWith("O") ? 1 : 0)) % 2];
const numberAt = (index) => 1 + game.steps.slice(0, index).filter((s) => s.move !== PASS).length;
const betterLine = () => game.steps[ply - 1]?.review?.line ?? [];
const amount = (discs, exact) => (exact ? `${discs}` : `about ${discs.toFixed(1)}`);

function lead(score, exact) {
  if (Math.abs(score) < 0.05) return exact ? "a draw" : "an even game";
  return `${score > 0 ? "Black" : "White"} ahead by ${amount(Math.abs(score), exact)}`;
}

function shownSteps() {
  if (!along) return game.steps.slice(0, ply);
  return [...game.steps.slice(0, ply - 1), ...betterLine().slice(0, along)];
}

function star(x, y, radius) {
  const points = Array.from({ length: 10 }, (_, index) => {
    const [reach, angle] = [index % 2 ? radius * 0.45 : radius, (index * Math.PI) / 5];
    return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
  });
  return svg("polygon", { class: "better", points: points.join(" ") });
}

function drawBoard() {
  const steps = shownSteps();
  const squares = [...game.start.slice(0, 64)];
  steps.forEach((step, index) => step.discs.forEach((at) => (squares[at] = sideAt(index))));
  const corner = (at) => [(at % 8) * CELL, (at >> 3) * CELL];
  const parts = [];
  for (let index = 0; index < 8; index++) {
    const middle = (index + 0.5) * CELL;
    parts.push(svg("text", { x: middle, y: -11 }, "abcdefgh"[index]));
    parts.push(svg("text", { x: -11, y: middle }, `${index + 1}`));
  }
  squares.forEach((side, at) => {
    const [x, y] = corner(at);
    parts.push(svg("rect", { class: "cell", x, y, width: CELL, height: CELL }));
    if (side === "-") return;
    parts.push(svg("circle", { class: side, cx: x + CELL / 2, cy: y + CELL / 2, r: 16 }));
  });
  if (steps.length && steps.at(-1).move !== PASS) {
    const [x, y] = corner(steps.at(-1).move).map((edge) => edge + 2);
    parts.push(svg("rect", { class: "played", x, y, width: CELL - 4, height: CELL - 4 }));
  }
  if (!along && betterLine().length) {
    parts.push(star(...corner(betterLine()[0].move).map((edge) => edge + CELL / 2), 13));
  }
  const counts = [..."XO"].map((side) => squares.filter((each) => each === side).length);
  const label = `Board: Black ${counts[0]}, White ${counts[1]}`;
  filled(byId("board"), { class: along ? "variation" : "", "aria-label": label }, []);
  byId("board").replaceChildren(...parts);
  byId("players").replaceChildren(
    ...[..."XO"].map((side, index) => {
      const disc = html("i", { class: side, title: SIDES[side] });
      return html("span", {}, disc, html("bdi", {}, game.names[index]), html("b", {}, counts[index]));
    }),
  );
}

function drawGraph() {
  const scores = game.steps.flatMap(({ review }) => (review ? [review.before, review.after] : []));
  const limit = 8 * Math.ceil(Math.max(1, ...scores.map(Math.abs)) / 8);
  const x = (index) => PLOT.left + (PLOT.width * index) / Math.max(1, game.steps.length);
  const y = (score) => PLOT.middle - (PLOT.reach * score) / limit;
  const line = (kind, x1, y1, x2, y2) => svg("line", { class: kind, x1, y1, x2, y2 });
  const [parts, marks] = [[], []];
  for (const score of [-limit, -limit / 2, 0, limit / 2, limit]) {
    const label = { x: PLOT.left - 6, y: y(score) + 4, "text-anchor": "end" };
    parts.push(line(score ? "axis" : "zero", PLOT.left, y(score), PLOT.left + PLOT.width, y(score)));
    parts.push(svg("text", label, score > 0 ? `+${score}` : `${score}`));
  }
  parts.push(line("cursor", x(ply), y(limit), x(ply), y(-limit)));
  game.steps.forEach(({ move, review }, index) => {
    const [endX, number] = [x(index + 1), numberAt(index)];
    if (move !== PASS && number % 10 === 0) {
      parts.push(svg("text", { x: endX, y: y(-limit) + 20, "text-anchor": "middle" }, `${number}`));
    }
    if (!review) return;
    const endY = y(review.after);
    parts.push(line(review.exact ? "proven" : "estimated", x(index), y(review.before), endX, endY));
    if (review.turns) marks.push(svg("circle", { class: "ring", cx: endX, cy: endY, r: 9 }));
    if (!review.mark) return;
    const tip = sideAt(index) === "X" ? 4 : -4;
    const points = [endX - 4, endY - tip, endX + 4, endY - tip, endX, endY + tip].join(" ");
    marks.push(svg("polygon", { class: `by-${sideAt(index)}`, points }));
  });
  byId("graph").replaceChildren(...parts, ...marks);
}

function verdict() {
  if (!ply) return [html("b", {}, "The start."), ` ${SIDES[sideAt(0)]} moves first.`];
  const { move, review } = game.steps[ply - 1];
  const side = SIDES[sideAt(ply - 1)];
  if (move === PASS) return [html("b", {}, `${side} must pass.`)];
  if (along) {
    const best = html("b", {}, `${numberAt(ply - 1)}. Had ${side} played ${moveName(betterLine()[0].move)}`);
    return [best, `: ${lead(review.before, review.exact)}.`];
  }
  const played = html("b", {}, `${numberAt(ply - 1)}. ${side} ${moveName(move)}${review?.mark ?? ""}`);
  if (!review) return [played, " was given, and is not reviewed."];
  const discs = `${amount(review.loss, review.exact)} discs`;
  const judged = review.loss ? `lost ${discs}; ${moveName(review.line[0].move)} was best` : "was best";
  const proof = review.exact ? "Proven" : "Estimated";
  return [played, ` ${judged}. ${proof}: ${lead(review.after, review.exact)}.`];
}

function drawLine() {
  const choices = betterLine().map(({ move }, index) =>
    button(moveName(move), () => show(ply, index + 1)),
  );
  if (choices.length) choices.push(button("Back to the game", () => show(ply)));
  byId("line").replaceChildren(...(choices.length ? ["Better: "] : []), ...choices);
}

function markCurrent(parent, current) {
  [...parent.children].forEach((each, at) => each.setAttribute("aria-current", at === current));
}

function show(toPly, toAlong = 0) {
  const before = ply;
  ply = Math.max(0, Math.min(toPly, game.steps.length));
  along = Math.max(0, Math.min(toAlong, betterLine().length));
  drawBoard();
  drawGraph();
  if (ply !== before) drawLine(); // otherwise its buttons stay, and keep the focus
  byId("verdict").replaceChildren(...verdict());
  markCurrent(byId("line"), along - 1);
  markCurrent(byId("moves"), ply - 1);
}

const step = (by) => (along ? show(ply, along + by) : show(ply + by));

function nextMistake() {
  const plies = game.steps.flatMap(({ review }, index) => (review?.mark ? [index + 1] : []));
  show(plies.find((each) => each > ply) ?? plies[0] ?? ply);
}

function openGame(index) {
  [game, ply] = [games[index], undefined];
  const turningPly = game.steps.findIndex(({ review }) => review?.turns) + 1;
  byId("facts").textContent = game.facts;
  byId("mistake").disabled = !game.steps.some(({ review }) => review?.mark);
  Object.assign(byId("turning-point"), {
    textContent: game.turningPoint,
    disabled: !turningPly,
    onclick: () => show(turningPly),
  });
  byId("moves").replaceChildren(
    ...game.steps.map(({ move, review }, at) => {
      const label = move === PASS ? "pass" : `${numberAt(at)}. ${moveName(move)}${review?.mark ?? ""}`;
      return button(label, () => show(at + 1), { class: review?.mark ? "mistake" : "" });
    }),
  );
  show(0);
}

function clickedPoint(event) {
  const toDrawing = event.currentTarget.getScreenCTM().inverse();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toDrawing);
}

const KEYS = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  Home: () => show(0),
  End: () => show(Infinity),
  Escape: () => show(ply),
  b: () => show(ply, along + 1),
  m: nextMistake,
};

document.onkeydown = (event) => {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  const isForBrowser = event.altKey || event.ctrlKey || event.metaKey;
  if (!action || isForBrowser || event.target === byId("games")) return;
  event.preventDefault();
  action();
};
byId("first").onclick = KEYS.Home;
byId("back").onclick = KEYS.ArrowLeft;
byId("forward").onclick = KEYS.ArrowRight;
byId("last").onclick = KEYS.End;
byId("mistake").onclick = nextMistake;
byId("games").onchange = (event) => openGame(event.target.selectedIndex);
byId("graph").onclick = (event) =>
  show(Math.round(((clickedPoint(event).x - PLOT.left) / PLOT.width) * game.steps.length));
byId("board").onclick = (event) => {
  if (event.target.matches(".better")) show(ply, 1);
  else step(clickedPoint(event).x < 4 * CELL ? -1 : 1);
};
openGame(byId("games").selectedIndex);
