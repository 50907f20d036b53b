// The screens of Long Shot: a whole game, and a race that is followed by itself.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { api } from "../server.js";
import { button, card, complain, iconButton, percent, row, table, toast } from "../widgets.js";
import { _ } from "../words.js";
import { correctionDialog } from "./correction.js";
import { Menu } from "./menu.js";
import { raceDialog } from "./new-game.js";
import {
  dice,
  dollars,
  entryText,
  HORSES,
  log,
  market,
  PLACES,
  rules,
  silk,
  track,
} from "./parts.js";
import { adviceDialog, chanceGraph, reviewCard, scoreTable } from "./review.js";
import { sheet } from "./sheet.js";

/**
 * @typedef {import("../dom.js").Child} Child
 * @typedef {import("../server.js").Room<import("../types.js").LongshotTableState, import("../types.js").LongshotTableCommand>} Room
 * @typedef {import("../main.js").Screen} Screen
 */

/** @type {(state: Room["state"]) => string} A race has no seats. */
const mover = ({ seats, player, result }) => (seats && !result ? seats[player].name : "");

/** @param {Room} room */
function download({ path }) {
  const props = {
    href: api(`${path}/download`),
    download: true,
    title: _("Download"),
    "aria-label": _("Download"),
  };
  return h("a.button.plain.narrow", props, icon("download"));
}

/**
 * @param {Room} room
 * @param {Menu} menu
 * @param {Child} tools
 */
function turnCard({ state }, menu, tools) {
  const who = mover(state);
  return h(
    "section.card.turn",
    {},
    h(
      "div.top",
      {},
      h("h2", {}, who && h("bdi", {}, `${who}: `), menu.shown.question),
      dice(state.dice),
    ),
    menu.view(),
    h("p.latest", { is: { refusal: menu.refusal } }, menu.refusal || entryText(state.log.at(-1))),
    h("div.tools", {}, h("span.back", {}, menu.backButton()), tools),
  );
}

/**
 * What the two screens have in common.
 * @param {Room} room
 * @param {Menu} menu
 */
function common(room, menu) {
  const undo = () => room.send(["undo"]);
  const redo = () => room.send(["redo"]);
  return {
    undoButton: () => [
      button(_("Undo"), undo, { icon: "undo", off: !room.state.canUndo }),
      room.state.canRedo && iconButton("redo", _("Redo"), redo, { look: "plain.narrow" }),
    ],
    title: () => room.state.title,
    help: () => rules(room.state.rules),
    spoken: () =>
      menu.refusal ||
      `${entryText(room.state.log.at(-1))} ${mover(room.state)} ${menu.shown.question}`,
    typed: (/** @type {string} */ key) => menu.type(key),
    keys: {
      " ": [_("Roll the dice"), () => menu.type(" ")],
      Escape: [_("Go back a choice"), () => menu.back()],
      u: [_("Undo"), undo],
      r: [_("Redo"), redo],
    },
  };
}

/**
 * @param {Room} room
 * @returns {Screen}
 */
export function raceScreen(room) {
  const menu = new Menu(room);
  const shared = common(room, menu);
  const correct = () => correctionDialog(room, "race", _("Correct the race")).catch(complain);

  function view() {
    const { state } = room;
    menu.refresh();
    const tools = [
      shared.undoButton(),
      button(_("Correct"), correct, { icon: "edit" }),
      download(room),
    ];
    const chances = state.horses.map(({ horse, places, value, purse }) =>
      row([silk(horse), ...places.map(percent), `$${value.toFixed(2)}`, dollars(purse)]),
    );
    return h(
      "div.longshot.race",
      {},
      h("h1.unseen", {}, state.title),
      h(
        "div.column.main",
        {},
        track(state, (horse) => menu.tapHorse(horse)),
        turnCard(room, menu, tools),
      ),
      h(
        "div.column.side",
        {},
        card("odds", _("Chances"), table([_("Horse"), ...PLACES, _("Value"), _("Purse")], chances)),
        log(state.log),
      ),
    );
  }

  return { ...shared, view };
}

/** @param {import("../types.js").LongshotComponents} edition */
function rivalSheet({ soloName, soloRows }) {
  const rows = HORSES.map((horse) =>
    row([silk(horse), ...soloRows.map(({ actions }) => actions[horse - 1])]),
  );
  return h(
    "div.solo",
    {},
    table([soloName, ...soloRows.map(({ face }) => _("Move {face}", { face }))], rows),
  );
}

/**
 * @param {Room} room
 * @returns {Screen}
 */
export function gameScreen(room) {
  const menu = new Menu(room);
  const shared = common(room, menu);
  // The sheet on show is that of the last person to act, until another is tapped.
  let [shown, shownAt, advice] = [0, -1, null];
  const correct = (title = _("Correct the table")) =>
    correctionDialog(room, shown, title).catch(complain);
  const advise = () => {
    if (room.state.canAdvise) advice = adviceDialog(room);
  };

  function seats() {
    const { seats: all, player, result } = room.state;
    const entry = ({ name, cash, chance }, at) =>
      h(
        "button.seat",
        {
          type: "button",
          "aria-pressed": at === shown,
          "--chance": chance ?? 0,
          is: { next: at === player && !result },
          onclick() {
            shown = at;
            room.redraw();
          },
        },
        h("bdi", {}, name),
        h("span", {}, dollars(cash)),
        h("small", {}, chance !== null && [percent(chance), h("span", {}, " ", _("to win"))]),
      );
    return h("div.seats", { role: "group", "aria-label": _("Players") }, all.map(entry));
  }

  function tools() {
    const { isTable, canAdvise, canPause, isPaused, result, seats: all } = room.state;
    const again = () =>
      raceDialog(isTable ? "table" : all.at(-1).isRival ? "solo" : "company").catch(complain);
    return [
      result && button(_("New game"), again, { icon: "plus" }),
      !result &&
        canPause &&
        iconButton(
          isPaused ? "play" : "pause",
          isPaused ? _("Go on") : _("Pause"),
          () => room.send(["pause"]),
          { look: "plain" },
        ),
      !result && !canPause && button(_("Advice"), advise, { icon: "hint", off: !canAdvise }),
      shared.undoButton(),
      isTable && button(_("Correct"), () => correct(), { icon: "edit" }),
      (result || !isTable) && download(room),
    ];
  }

  function sheetCard() {
    const { seats: all, player, edition, isTable } = room.state;
    const seat = all[shown];
    const names = { name: seat.name, mover: mover(room.state) };
    const onclick = () =>
      toast(_("This is the sheet of {name}. It is the turn of {mover}.", names));
    const tappable = (target) =>
      shown === player ? menu.tappable(target) : { type: "button", onclick };
    return h(
      "section.card.paper",
      { "aria-label": _("The sheet of {name}", names) },
      h(
        "div.top",
        {},
        h("h2", {}, h("bdi", {}, seat.name)),
        h("b.cash", {}, dollars(seat.cash)),
        isTable && download(room),
      ),
      sheet(seat, edition, tappable),
      seat.isRival && rivalSheet(edition),
    );
  }

  function view() {
    const { state } = room;
    menu.refresh();
    const follows =
      state.seats[state.player].isPerson || state.seats.every((each) => !each.isPerson);
    if (shownAt !== state.stamp && follows) shown = state.player;
    const lanes = track(state, (horse) => menu.tapHorse(horse));
    const ending = state.result && [
      card("result", state.result.verdict, scoreTable(state.result), h("div.tools", {}, tools())),
      chanceGraph(state),
    ];
    return h(
      "div.longshot",
      { is: { over: state.result } },
      h("h1.unseen", {}, state.title),
      h("div.column.main", {}, lanes, ending || [turnCard(room, menu, tools()), sheetCard()]),
      h(
        "div.column.side",
        {},
        state.result
          ? state.review && reviewCard(state.review)
          : [seats(), market(state.horses, (target) => menu.tappable(target))],
        log(state.log),
      ),
    );
  }

  function drawn() {
    const { isTable, log: entries, stamp } = room.state;
    if (shownAt < 0 && isTable && !entries.length && !room.state.canRedo)
      correct(_("Enter the starting cards"));
    shownAt = stamp;
    advice?.redraw();
  }

  return { ...shared, view, drawn, keys: { ...shared.keys, a: [_("Get advice"), advise] } };
}
