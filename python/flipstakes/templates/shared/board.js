// The Othello board of the web page and of review pages. It knows no rule: it draws what it is told.
// A review page holds this file inline, so it imports nothing.

/**
 * @typedef {object} SquareScore
 * @property {string} move
 * @property {number} score
 * @property {boolean} exact
 *
 * @typedef {object} BoardView
 * @property {string} squares 64 of `X`, `O` and `-`, from a1 to h8; then perhaps the side to move.
 * @property {?string} [last] The square that was played last.
 * @property {string} [mark] Its `?` or `??`.
 * @property {string[]} [legal]
 * @property {SquareScore[]} [scores] The best first.
 * @property {?string} [better] A square to show with a star.
 * @property {string[]} [ringed] The squares that a sentence speaks of.
 * @property {boolean} [isTurned] Whether h8 is at the top left, as it is across a table.
 *
 * @typedef {object} Reason
 * @property {string} board
 * @property {string[]} squares
 */

export const SQUARES = Array.from({ length: 64 }, (_, at) => "abcdefgh"[at % 8] + ((at >> 3) + 1));

const CURSOR_STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * An exact score is a whole number, and an estimate always has a decimal.
 * @param {number} score
 * @param {boolean} exact
 */
export function signed(score, exact) {
  const size = Math.abs(score).toFixed(exact ? 0 : 1);
  return Number(size) ? `${score > 0 ? "+" : "−"}${size}` : size;
}

/**
 * Rings the squares of the reason that was picked, in its own position. Until one is, it rings
 * those of the first reason, if they make sense in the position that is shown.
 * @param {BoardView} view
 * @param {Reason[]} [reasons]
 * @param {?Reason} [picked]
 * @returns {BoardView}
 */
export function withReason(view, reasons, picked) {
  const reason = picked ?? reasons?.[0];
  if (reason?.board.startsWith(view.squares)) return { ...view, ringed: reason.squares };
  return picked ? { squares: picked.board, ringed: picked.squares, isTurned: view.isTurned } : view;
}

/**
 * @param {Element} parent
 * @param {string} className
 * @param {Record<string, string>} [attributes]
 */
function addPart(parent, className, attributes = {}) {
  const part = Object.assign(document.createElement("div"), { className });
  for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, value);
  return parent.appendChild(part);
}

export class Board {
  /**
   * @param {(square: string) => void} onSquare Gets each square that is tapped or entered.
   * @param {import("./words.js").Gettext} gettext
   */
  constructor(onSquare, gettext) {
    this.gettext = gettext;
    this.element = Object.assign(document.createElement("div"), { className: "board" });
    for (const [className, labels] of Object.entries({ files: "abcdefgh", ranks: "12345678" })) {
      const edge = addPart(this.element, className, { "aria-hidden": "true" });
      for (const label of labels) addPart(edge, "").textContent = label;
    }
    this.grid = addPart(this.element, "felt", { role: "grid" });
    const rows = Array.from({ length: 8 }, () => addPart(this.grid, "rank", { role: "row" }));
    this.cells = SQUARES.map((name, at) => {
      const attributes = {
        role: "gridcell",
        tabindex: at === 27 ? "0" : "-1",
        "data-square": name,
      };
      const cell = addPart(rows[at >> 3], "square", attributes);
      addPart(cell, "disc");
      addPart(cell, "note");
      cell.onclick = () => onSquare(name);
      cell.onkeydown = (event) => this.takeKey(event, at);
      return cell;
    });
    // The arrows step through the game, unless the keyboard itself has come to the board.
    this.grid.onmousedown = (event) => {
      event.preventDefault();
      document.activeElement?.blur();
    };
  }

  /** @param {BoardView} view */
  show({ squares, last, mark = "", legal = [], scores = [], better, ringed = [], isTurned }) {
    const _ = this.gettext;
    const contents = { X: _("black"), O: _("white"), "-": _("empty") };
    const count = (side) => squares.slice(0, 64).split(side).length - 1;
    this.grid.ariaLabel = _("Board: Black {black}, White {white}", {
      black: count("X"),
      white: count("O"),
    });
    this.element.classList.toggle("turned", Boolean(isTurned));
    this.grid.dataset.turn = squares.slice(65);
    const origin = SQUARES.indexOf(last ?? "");
    this.cells.forEach((cell, at) => {
      const name = SQUARES[at];
      const found = scores.find(({ move }) => move === name);
      const figure = found ? signed(found.score, found.exact) : "";
      const states = {
        last: name === last,
        legal: legal.includes(name),
        best: Boolean(found) && found.score === scores[0].score,
        exact: Boolean(found?.exact),
        estimate: Boolean(found) && !found.exact,
        better: name === better,
        ringed: ringed.includes(name),
      };
      for (const [state, isOn] of Object.entries(states)) cell.classList.toggle(state, isOn);
      const reach = Math.max(
        Math.abs((at % 8) - (origin % 8)),
        Math.abs((at >> 3) - (origin >> 3)),
      );
      this.place(cell, squares[at], origin < 0 ? 0 : reach);
      const note = states.last ? mark : figure;
      if (cell.lastChild.textContent !== note) cell.lastChild.textContent = note;
      const words = [
        name,
        states.legal ? _("legal move") : contents[squares[at]],
        found &&
          (found.exact ? _("exactly {figure}", { figure }) : _("about {figure}", { figure })),
        states.best && _("best"),
        states.last && _("played last"),
        states.better && _("suggested"),
        states.ringed && _("ringed"),
      ];
      cell.ariaLabel = words.filter(Boolean).join(", ");
    });
  }

  /**
   * Discs turn in a wave from the move.
   * @param {HTMLElement} cell
   * @param {string} side
   * @param {number} reach How many squares away the move is.
   */
  place(cell, side, reach) {
    const before = cell.dataset.side;
    if (before === side) return;
    cell.dataset.side = side;
    if (before) cell.dataset.change = before === "-" ? "placed" : "turned";
    cell.style.setProperty("--reach", `${Math.min(reach, 4)}`);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} at
   */
  takeKey(event, at) {
    const step = CURSOR_STEPS[event.key];
    if (event.altKey || !(step || event.key === "Enter" || event.code === "Space")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!step) return this.cells[at].click();
    const within = (index) => Math.max(0, Math.min(index, 7));
    const [across, down] = step.map((by) => (this.element.matches(".turned") ? -by : by));
    const next = this.cells[within((at % 8) + across) + 8 * within((at >> 3) + down)];
    for (const cell of this.cells) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
  }
}
