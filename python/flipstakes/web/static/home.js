// The first screen: the ways to begin, and the saved games.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { beginGuidedGame } from "./longshot/guide.js";
import { raceDialog } from "./longshot/new-game.js";
import { thumbnail as lanes } from "./longshot/parts.js";
import { openingDialog } from "./opening.js";
import { newGameDialog } from "./othello/new-game.js";
import { thumbnail } from "./othello/parts.js";
import { savedGames } from "./saves.js";
import { complain } from "./widgets.js";
import { _ } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

const COVER = "----------X-O-----XXOO---OXOXO----OXXXO---OOXO-----X-O----------";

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

/**
 * @param {() => void} redraw
 * @returns {Promise<import("./main.js").Screen>}
 */
export async function homeScreen(redraw) {
  const games = await savedGames(redraw);
  const view = () =>
    h(
      "div.home",
      {},
      h("h1.unseen", {}, "Flipstakes"),
      cover(
        thumbnail(COVER),
        _("Othello"),
        _("Play the engine, or find out where a game was lost."),
        way("play", _("Play a game"), _("Against ten levels, or a friend"), newGameDialog),
        way("search", _("Analysis board"), _("A live score on every legal square"), "#/analyse"),
        way("chart", _("Review a game"), _("Paste it, or drop its file here"), openingDialog),
        way("edit", _("Set up a position"), _("Place the discs yourself"), "#/setup"),
        way("hint", _("Learn and practise"), _("A first lesson, puzzles and drills"), "#/learn"),
      ),
      cover(
        lanes([9, 5, 13, 3, 7, 11, 2, 6].map((space) => space / 16)),
        _("Long Shot"),
        _("Bet on eight horses, here or at a real table."),
        way(
          "people",
          _("Play with people and bots"),
          _("Up to eight seats, with odds and advice"),
          () => raceDialog("company"),
        ),
        way("person", _("Play alone"), _("Against the solo sheet"), () => raceDialog("solo")),
        way("dice", _("Follow a real table"), _("Tap in the dice, and each player's actions"), () =>
          raceDialog("table"),
        ),
        way("flag", _("Follow only the race"), _("Just the dice, and each horse's chances"), () =>
          raceDialog("race"),
        ),
        way("hint", _("Learn to play"), _("A first game, explained as it goes"), beginGuidedGame),
        way("box", _("Match my box"), _("Correct our guesses to what yours prints"), "#/box"),
      ),
      games(),
    );
  return { title: () => _("Your games"), view };
}
