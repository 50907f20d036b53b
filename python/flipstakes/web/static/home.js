// The first screen: the ways to begin, and the saved games.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { raceDialog } from "./longshot/new-game.js";
import { thumbnail as lanes } from "./longshot/parts.js";
import { openingDialog } from "./opening.js";
import { newGameDialog } from "./othello/new-game.js";
import { thumbnail } from "./othello/parts.js";
import { address, request } from "./server.js";
import { button, complain } from "./widgets.js";

/** @typedef {import("./dom.js").Child} Child */

const COVER = "----------X-O-----XXOO---OXOXO----OXXXO---OOXO-----X-O----------";
const KINDS = { othello: "Game", study: "Analysis", longshot: "Long Shot", race: "Race" };

/**
 * @param {string} name Its icon.
 * @param {string} title
 * @param {string} detail
 * @param {string | (() => Promise<void> | void)} target An address, or what opens a dialog.
 */
function way(name, title, detail, target) {
  const content = [icon(name), h("span", {}, h("b", {}, title), h("small", {}, detail))];
  if (typeof target === "string") return h("a.way", { href: target }, content);
  return h("button.way", { type: "button", onclick: () => target()?.catch(complain) }, content);
}

/** @type {(picture: Child, title: string, line: string, ...ways: Child[]) => Child} */
const cover = (picture, title, line, ...ways) =>
  h(
    "section.card.cover",
    {},
    h("div.banner", {}, picture, h("div", {}, h("h2", {}, title), h("p", {}, line))),
    h("div.ways", {}, ways),
  );

/** @param {any} save */
function saved(save) {
  const time = new Date(1000 * save.time);
  const when = time.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const lines = [h("small", {}, save.detail), h("small", {}, `${KINDS[save.kind]} · ${when}`)];
  return h(
    "a.card.save",
    { href: address(save) },
    save.positions ? lanes(save.positions) : thumbnail(save.board ?? ""),
    h("span", {}, h("b", {}, save.title), lines),
  );
}

/**
 * @param {() => void} redraw
 * @returns {Promise<import("./main.js").Screen>}
 */
export async function homeScreen(redraw) {
  let { saves, next } = await request("saves");
  async function showOlder() {
    const older = await request(`saves?from=${next}`);
    [saves, next] = [[...saves, ...older.saves], older.next];
    redraw();
  }
  const view = () =>
    h(
      "div.home",
      {},
      h("h1.unseen", {}, "Flipstakes"),
      cover(
        thumbnail(COVER),
        "Othello",
        "Play the engine, or find out where a game was lost.",
        way("play", "Play a game", "Against ten levels, or a friend", newGameDialog),
        way("search", "Analysis board", "A live score on every legal square", "#/analyse"),
        way("chart", "Review a game", "Paste it, or drop its file here", openingDialog),
        way("edit", "Set up a position", "Place the discs yourself", "#/setup"),
      ),
      cover(
        lanes([9, 5, 13, 3, 7, 11, 2, 6]),
        "Long Shot",
        "Bet on eight horses, here or at a real table.",
        way("people", "Play with people and bots", "Up to eight seats, with odds and advice", () =>
          raceDialog("company"),
        ),
        way("person", "Play alone", "Against the solo sheet", () => raceDialog("solo")),
        way("dice", "Follow a real table", "Tap in the dice, and each player's actions", () =>
          raceDialog("table"),
        ),
        way("flag", "Follow only the race", "Just the dice, and each horse's chances", () =>
          raceDialog("race"),
        ),
      ),
      h(
        "section.saves",
        {},
        h("h2", {}, "Your games"),
        saves.length
          ? saves.map(saved)
          : h("p.muted", {}, "Games are saved as you play, and appear here."),
        next !== null && button("Show older games", () => showOlder().catch(complain)),
      ),
    );
  return { title: () => "Games", view };
}
