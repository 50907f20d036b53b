// Steps through the reviewed games. Users' text only ever goes into text nodes.
// The page puts the files of shared/ before it, in one script.

const PASS = 64;
const PLOT = { left: 34, width: 356, middle: 88, reach: 76 };

const byId = (id) => document.getElementById(id);
const games = JSON.parse(byId("data").textContent);
const { _, pgettext } = translator(JSON.parse(byId("words").textContent));
const SIDES = { X: _("Black"), O: _("White") };
const board = new Board(tapSquare, _);

// The board shows `ply` moves of the game; or, in place of the last, `along` of its better line.
let game, ply, along;
// The reason whose position the board shows instead, if one was tapped.
let picked = null;

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(byId("graph").namespaceURI, tag), attributes, children);

function button(label, action, attributes = {}) {
  return Object.assign(html("button", attributes, label), { onclick: action });
}

const moveName = (move) => (move === PASS ? pgettext("move", "pass") : SQUARES[move]);
const sideAt = (index) => "XO"[(index + (game.start.endsWith("O") ? 1 : 0)) % 2];
const numberAt = (index) => 1 + game.steps.slice(0, index).filter((s) => s.move !== PASS).length;
const betterLine = () => game.steps[ply - 1]?.review?.line ?? [];
const betterSquare = () => (along ? null : SQUARES[betterLine()[0]?.move]);

/** A sentence on Black's lead. */
function lead(score, exact) {
  if (Math.abs(score) < 0.05) return exact ? _("Proven: a draw.") : _("Estimated: an even game.");
  const [side, discs] = [SIDES[score > 0 ? "X" : "O"], Math.abs(score).toFixed(exact ? 0 : 1)];
  if (exact) return _("Proven: {side} ahead by {discs}.", { side, discs });
  return _("Estimated: {side} ahead by about {discs}.", { side, discs });
}

function shownSteps() {
  if (!along) return game.steps.slice(0, ply);
  return [...game.steps.slice(0, ply - 1), ...betterLine().slice(0, along)];
}

function drawBoard() {
  const steps = shownSteps();
  const squares = [...game.start.slice(0, 64)];
  steps.forEach((step, index) => {
    for (const at of step.discs) squares[at] = sideAt(index);
  });
  const review = steps.at(-1)?.review;
  const view = {
    squares: squares.join(""),
    last: SQUARES[steps.at(-1)?.move],
    mark: review?.mark,
    better: betterSquare(),
  };
  const shown = withReason(view, review?.reasons, picked);
  board.show(shown);
  byId("board").className = along || shown.squares !== view.squares ? "variation" : "";
  const counts = [..."XO"].map((side) => squares.filter((each) => each === side).length);
  byId("players").replaceChildren(
    ...[..."XO"].map((side, index) => {
      const disc = html("i", { class: side, title: SIDES[side] });
      return html(
        "span",
        {},
        disc,
        html("bdi", {}, game.names[index]),
        html("b", {}, counts[index]),
      );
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
    parts.push(
      line(score ? "axis" : "zero", PLOT.left, y(score), PLOT.left + PLOT.width, y(score)),
    );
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
    if (!review.matters) return;
    const tip = sideAt(index) === "X" ? 4 : -4;
    const points = [endX - 4, endY - tip, endX + 4, endY - tip, endX, endY + tip].join(" ");
    marks.push(svg("polygon", { class: `by-${sideAt(index)}`, points }));
  });
  byId("graph").replaceChildren(...parts, ...marks);
}

function verdict() {
  const said = (head, ...rest) => [html("b", {}, head), ["", ...rest].join(" ")];
  if (!ply) return said(_("The start"), "·", _("{side} moves first.", { side: SIDES[sideAt(0)] }));
  const { move, review } = game.steps[ply - 1];
  const [side, number] = [SIDES[sideAt(ply - 1)], numberAt(ply - 1)];
  if (move === PASS) return said(_("{side} must pass.", { side }));
  if (along) {
    const values = { number, side, move: moveName(betterLine()[0].move) };
    return said(
      _("{number}. Had {side} played {move}:", values),
      lead(review.before, review.exact),
    );
  }
  const played = `${number}. ${side} ${moveName(move)}${review?.mark ?? ""}`;
  if (!review) return said(played, _("It was given, and is not reviewed."));
  return said(played, review.text, lead(review.after, review.exact));
}

function drawLine() {
  const choices = betterLine().map(({ move }, index) =>
    button(moveName(move), () => show(ply, index + 1)),
  );
  if (choices.length) choices.push(button(_("Back to the game"), () => show(ply)));
  byId("line").replaceChildren(...(choices.length ? [`${_("Better line")}: `] : []), ...choices);
}

function drawReasons() {
  const reasons = game.steps[ply - 1]?.review?.reasons ?? [];
  const choice = (reason) =>
    button(reason.text, () => show(ply, 0, reason === picked ? null : reason));
  byId("reasons").replaceChildren(...reasons.map(choice));
}

/** @param {string} side */
function moments(side) {
  const entries = game.steps.flatMap(({ move, review }, at) => {
    if (!review?.matters || sideAt(at) !== side) return [];
    const entry = button("", () => {
      show(at + 1);
      byId("board").scrollIntoView({ block: "nearest" });
    });
    const name = `${numberAt(at)}. ${moveName(move)}${review.mark} `;
    return filled(entry, {}, [html("b", {}, name), review.reasons[0]?.text ?? review.text]);
  });
  const name = html("bdi", {}, game.names["XO".indexOf(side)]);
  const none = html("p", { class: "muted" }, _("No mistake was found."));
  return html("section", {}, html("h3", {}, name), ...(entries.length ? entries : [none]));
}

function markCurrent(parent, current) {
  for (const [at, each] of [...parent.children].entries()) each.ariaCurrent = at === current;
}

function show(toPly, toAlong = 0, reason = null) {
  const before = ply;
  picked = reason;
  ply = Math.max(0, Math.min(toPly, game.steps.length));
  along = Math.max(0, Math.min(toAlong, betterLine().length));
  drawBoard();
  drawGraph();
  // While the move is the same its buttons stay, and keep the focus.
  if (ply !== before) {
    drawLine();
    drawReasons();
  }
  markCurrent(byId("reasons"), game.steps[ply - 1]?.review?.reasons.indexOf(picked));
  byId("verdict").replaceChildren(...verdict());
  markCurrent(byId("line"), along - 1);
  markCurrent(byId("moves"), ply - 1);
}

const step = (by) => (along ? show(ply, along + by) : show(ply + by));

/** @param {string} square */
function tapSquare(square) {
  if (square === betterSquare()) show(ply, 1);
  else step(square < "e" ? -1 : 1);
}

function nextMistake() {
  const plies = game.steps.flatMap(({ review }, index) => (review?.mark ? [index + 1] : []));
  show(plies.find((each) => each > ply) ?? plies[0] ?? ply);
}

function openGame(index) {
  [game, ply] = [games[index], undefined];
  const turningPly = game.steps.findIndex(({ review }) => review?.turns) + 1;
  byId("facts").textContent = game.facts;
  byId("moments").replaceChildren(...[..."XO"].map(moments));
  byId("mistake").disabled = !game.steps.some(({ review }) => review?.mark);
  Object.assign(byId("turning-point"), {
    textContent: game.turningPoint,
    disabled: !turningPly,
    onclick: () => show(turningPly),
  });
  byId("moves").replaceChildren(
    ...game.steps.map(({ move, review }, at) => {
      const label =
        move === PASS ? moveName(move) : `${numberAt(at)}. ${moveName(move)}${review?.mark ?? ""}`;
      return button(label, () => show(at + 1), { class: review?.matters ? "mistake" : "" });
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
  const action = KEYS[keyOf(event)] ?? KEYS[keyOf(event).toLowerCase()];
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
byId("board").append(board.element);
openGame(byId("games").selectedIndex);
