// Steps through a pairing's games. Users' text only ever goes into text nodes.
// The page puts the files of shared/ before it, in one script.

const FIRST_LETTER = "?".charCodeAt(0);

const byId = (id) => document.getElementById(id);
const pairings = JSON.parse(byId("data").textContent);
const { _ } = translator(JSON.parse(byId("words").textContent));
const board = new Board((square) => show(ply + (square < "e" ? -1 : 1)), _);

// Each step has the squares that a move changed, its own first. A pass has none.
let game, steps, ply;

/** @param {number} toPly */
function show(toPly) {
  ply = Math.max(0, Math.min(toPly, steps.length));
  const squares = [...game.start.slice(0, 64)];
  steps.slice(0, ply).forEach((changed, index) => {
    for (const at of changed) squares[at] = game.sides[index % 2];
  });
  board.show({ squares: squares.join(""), last: SQUARES[steps[ply - 1]?.[0]] });
  [..."XO"].forEach((side, seat) => {
    const [, name, count] = byId("players").children[seat].children;
    name.textContent = game.names[seat];
    count.textContent = squares.filter((each) => each === side).length;
  });
}

function openGame() {
  game = pairings[byId("pairings").selectedIndex].games[byId("games").selectedIndex];
  const squaresOf = (word) => [...word].map((letter) => letter.charCodeAt(0) - FIRST_LETTER);
  steps = game.steps.split(" ").map(squaresOf);
  show(0);
}

function openPairing() {
  const { games } = pairings[byId("pairings").selectedIndex];
  byId("games").replaceChildren(...games.map(({ title }) => new Option(title)));
  openGame();
}

const KEYS = {
  ArrowLeft: () => show(ply - 1),
  ArrowRight: () => show(ply + 1),
  Home: () => show(0),
  End: () => show(Infinity),
};

byId("stepper").onkeydown = (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
};
byId("first").onclick = KEYS.Home;
byId("back").onclick = KEYS.ArrowLeft;
byId("forward").onclick = KEYS.ArrowRight;
byId("last").onclick = KEYS.End;
byId("pairings").onchange = openPairing;
byId("games").onchange = openGame;
byId("board").append(board.element);
openPairing();
