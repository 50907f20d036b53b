// The analysis board: live scores, variations, comments and the review.

import { Board, signed, withReason } from "../../shared/board.js";
import { h } from "../dom.js";
import { button, card, complain, iconButton, openDialog, reveal } from "../widgets.js";
import { _ } from "../words.js";
import { explorer } from "./explorer.js";
import { moveList } from "./moves.js";
import { newGameDialog } from "./new-game.js";
import {
  described,
  disc,
  help,
  leadGraph,
  moveName,
  players,
  SIDES,
  sideToMove,
  stepping,
  transcript,
  turning,
  typedSquares,
} from "./parts.js";
import { practise } from "./practice.js";
import { askingSide, retry, reviewCards, verdict, verdictCard } from "./review.js";
import { shareDialog } from "./share.js";
import { Tree } from "./tree.js";

/** @typedef {import("../server.js").Room<import("../types.js").OthelloStudyState, import("../types.js").OthelloStudyCommand>} Room */

const LINES_SHOWN = 3;
const COMMENT_DELAY_MS = 400;
const COMMENT_RETRY_MS = 4000;

/** The square that a mistake should have taken. */
const star = ({ review }) => (review?.mark ? review.best : null);

/** @param {Room} room */
function engineCard(room) {
  const { scores, showsScores, isSearching, result } = room.state;
  const [best] = scores;
  const depth =
    best &&
    (scores.every(({ exact }) => exact) ? _("Solved") : _("Depth {depth}", { depth: best.depth }));
  const line = ({ move, score, exact, pv }) =>
    button(
      [h("b", { is: { exact } }, signed(score, exact)), h("span", {}, pv.map(moveName).join(" "))],
      () => room.send(["play", move]),
      { look: "line" },
    );
  const toggle = {
    type: "button",
    role: "switch",
    "aria-checked": showsScores,
    onclick: () => room.send(["scores"]),
  };
  return card(
    "engine",
    null,
    h(
      "div.top",
      {},
      h("button.switch", toggle, _("Engine")),
      h("span.muted", { is: { searching: isSearching } }, showsScores && !result && depth),
    ),
    (showsScores || result) &&
      h("div.lines", {}, result ? h("p", {}, result) : scores.slice(0, LINES_SHOWN).map(line)),
  );
}

/**
 * The current move's comment, which is saved as it is typed, and the tools for its variation.
 * @param {Room} room
 * @returns {(tree: Tree) => import("../dom.js").Child}
 */
function notes(room) {
  let timer = 0;
  /** @type {Map<string, string>} By the moves that lead to each. */
  const typed = new Map();
  /** What was typed is held until the server has it, and is sent again if that is away. */
  async function save(key) {
    const text = typed.get(key);
    if (text === undefined) return;
    try {
      await room.ask(["comment", key.split(" "), text]);
      if (typed.get(key) === text) typed.delete(key);
    } catch (error) {
      complain(error);
      if (!error.status) setTimeout(save, COMMENT_RETRY_MS, key);
    }
    if (!typed.size) removeEventListener("beforeunload", saveAll);
  }
  const saveAll = () => [...typed.keys()].forEach(save);
  return ({ current, main, path }) => {
    const key = path
      .slice(1)
      .map(({ move }) => move)
      .join(" ");
    const box = {
      key,
      rows: 1,
      maxlength: 10000,
      "aria-label": _("Comment on this move"),
      placeholder: _("Comment on this move"),
      disabled: !current.move,
      value: typed.get(key) ?? current.comment,
      oninput({ target }) {
        clearTimeout(timer);
        addEventListener("beforeunload", saveAll);
        typed.set(key, target.value);
        timer = setTimeout(saveAll, COMMENT_DELAY_MS);
      },
      onblur: saveAll,
    };
    return h(
      "div.card.notes",
      {},
      h("textarea", box),
      iconButton("up", _("Make this the main line"), () => room.send(["promote"]), {
        off: main.includes(current),
      }),
      iconButton("bin", _("Delete from this move on"), () => remove(room), { off: !current.move }),
    );
  };
}

/** @param {Room} room */
function remove(room) {
  const { current, line, index } = new Tree(room.state);
  const isBare = index === line.length - 1 && !current.comment;
  if (
    isBare ||
    confirm(_("Delete {move} and the moves that follow it?", { move: described(current) }))
  )
    room.send(["remove"]);
}

/** @param {Room} room */
function drillDialog(room) {
  openDialog(_("Drill this repertoire"), (dialog) => [
    h("p", {}, _("The page plays the other side of each line, and you answer from memory.")),
    h("p", {}, _("Which side is yours?")),
    h(
      "div.tools",
      {},
      Object.entries(SIDES).map(([side, name]) =>
        button([disc(side), name], () =>
          dialog.attempt(() => practise(room.path, { deck: "drill", side })),
        ),
      ),
    ),
  ]);
}

/**
 * @param {Room} room
 * @param {Tree} tree
 * @param {import("../dom.js").Child} turn
 */
function aboutCard(room, { path, main, current }, turn) {
  const { title, detail, opening } = room.state;
  const from = { moves: transcript(path), start: path[0].board };
  return card(
    "about",
    null,
    h("div.top", {}, h("h1", {}, title), turn),
    h("p.muted", {}, [detail, opening].filter(Boolean).join(" · ")),
    h(
      "div.tools",
      {},
      button(_("Play on"), () => newGameDialog(from, sideToMove(current.board)).catch(complain), {
        icon: "play",
      }),
      button(
        _("Set up"),
        () => location.assign(`#/setup?${new URLSearchParams({ board: current.board })}`),
        { icon: "edit" },
      ),
      button(_("Drill"), () => drillDialog(room), { icon: "people", off: main.length < 2 }),
      button(_("Share"), () => shareDialog(room.path, main, current).catch(complain), {
        icon: "share",
      }),
    ),
  );
}

/**
 * @param {Room} room
 * @returns {import("../main.js").Screen}
 */
export function studyScreen(room) {
  /** @param {string} square A star that is no legal move opens the line that was missed. */
  function play(square) {
    if (board.element.matches(".elsewhere")) return pick(null);
    room.send((state) => {
      if (state.legal.includes(square)) return ["play", square];
      return star(new Tree(state).current) === square && ["better"];
    });
  }
  /** @type {(find: (tree: Tree) => ?{id: number}) => void} */
  const go = (find) =>
    room.send((state) => {
      const node = find(new Tree(state));
      return node && ["go", node.id];
    });
  const steps = stepping((by) =>
    go(({ line, index }) => line[Math.max(0, Math.min(index + by, line.length - 1))]),
  );
  const switchLine = (by) => () =>
    go((tree) => {
      const siblings = tree.siblings(tree.current);
      return siblings[siblings.indexOf(tree.current) + by];
    });
  const [board, explorerCard, notesCard] = [new Board(play, _), explorer(room), notes(room)];
  const turn = turning(room);
  let [tree, revealed] = [null, null];
  /** The reason that the board shows, until another move is visited. */
  let picked = null;
  const pick = (reason) => {
    picked = reason;
    room.redraw();
  };

  function view() {
    const { state } = room;
    tree = new Tree(state);
    const { current, line, index } = tree;
    if (revealed !== current.id) picked = null;
    const position = {
      squares: current.board,
      last: current.move === "pass" ? line[index - 1].move : current.move,
      mark: current.review?.mark,
      legal: state.legal,
      scores: state.scores,
      better: star(current),
      isTurned: turn.isOn(),
    };
    const seen = withReason(position, current.review?.reasons, picked);
    board.show(seen);
    board.element.classList.toggle("elsewhere", seen.squares !== current.board);
    return h(
      "div.othello",
      {},
      h(
        "div.column.middle",
        {},
        players(state.names, seen.squares, Boolean(state.result)),
        board.element,
        leadGraph(line, index, (at) => go(() => line[at]), askingSide(state)),
      ),
      h(
        "div.column.right",
        {},
        engineCard(room),
        state.review && verdictCard(room, tree, picked, pick),
        moveList(
          tree.main,
          current,
          (node) => go(() => node),
          (node) => tree.variations(node),
        ),
        notesCard(tree),
        steps.buttons(index, line.length),
      ),
      h(
        "div.column.left",
        {},
        aboutCard(room, tree, turn.button()),
        reviewCards(room, tree),
        explorerCard(current.board),
      ),
    );
  }

  function spoken() {
    const why = tree.current.review?.reasons[0]?.text;
    const parts = [`${described(tree.current)}.`, verdict(tree.current), why, room.state.result];
    return parts.filter(Boolean).join(" ");
  }

  return {
    title: () => room.state.title,
    view,
    spoken,
    help,
    typed: typedSquares(play),
    drawn() {
      if (revealed !== tree.current.id) reveal(document.querySelector(".moves"));
      revealed = tree.current.id;
    },
    keys: {
      ...steps.keys,
      ArrowUp: [_("Go to the variation above"), switchLine(-1)],
      ArrowDown: [_("Go to the variation below"), switchLine(1)],
      m: [_("Go to the next mistake"), () => go((each) => each.mistake(1, room.state.side))],
      M: [_("Go to the previous mistake"), () => go((each) => each.mistake(-1, room.state.side))],
      t: [
        _("Try this mistake again"),
        () => tree.current.review?.mark && retry(room, tree.current),
      ],
      ...turn.keys,
      s: [_("Turn the engine on or off"), () => room.send(["scores"])],
    },
  };
}
