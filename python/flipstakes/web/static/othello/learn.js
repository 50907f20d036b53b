// Where learning begins: the lesson, puzzles, what is due again, and the progress so far.

import { h } from "../dom.js";
import { begin, request } from "../server.js";
import { recall, remember } from "../storage.js";
import { button, card, choice, complain, row, table } from "../widgets.js";
import { _, language, ngettext } from "../words.js";

/**
 * @param {() => void} redraw
 * @returns {Promise<import("../main.js").Screen>}
 */
export async function learnScreen(redraw) {
  /** @type {import("../types.js").OthelloPracticeOffer} */
  const { hasLearnt, due, nextDue, grades, tallies, games } = await request("practice");
  let [grade, isBusy, engine] = [Number(recall("grade")) || null, false, !games];

  /** @type {(label: string, deck: string, options?: object) => import("../dom.js").Child} */
  function starter(label, deck, { off, ...options } = {}) {
    async function start() {
      isBusy = true;
      redraw();
      await begin("practice", { deck, grade, engine }).catch(complain);
      isBusy = false;
      redraw();
    }
    return button(label, start, { look: "primary", off: off || isBusy, ...options });
  }

  /** @param {?number} chosen */
  function choose(chosen) {
    grade = chosen;
    remember("grade", `${chosen}`);
    redraw();
  }

  const lesson = () =>
    card(
      "lesson",
      _("First lesson"),
      h("p", {}, _("Never played? Learn the rules in seven short steps.")),
      hasLearnt
        ? starter(_("Take it again"), "lesson", { look: "plain" })
        : starter(_("Begin the lesson"), "lesson"),
    );

  const sources = [
    [false, ngettext("{count} given game", "{count} given games", games)],
    [true, _("The engine's games")],
  ];
  /** @param {boolean} chosen */
  function chooseSource(chosen) {
    engine = chosen;
    redraw();
  }
  const puzzles = () =>
    card(
      "puzzles",
      _("Puzzles"),
      h("p", {}, _("In each, only one move keeps the result against perfect play.")),
      games > 0 && choice(_("Taken from"), sources, engine, chooseSource),
      choice(
        _("Difficulty"),
        [[null, _("Mixed")], ...grades.map((name, at) => [at + 1, name])],
        grade,
        choose,
      ),
      h(
        "div.tools",
        {},
        starter(_("Solve puzzles"), "puzzles"),
        starter(_("From my games"), "missed", { look: "plain" }),
      ),
    );

  function waiting() {
    if (due) return ngettext("{count} exercise is due.", "{count} exercises are due.", due);
    if (!nextDue) return _("Whatever you miss comes back here, less and less often.");
    const style = { dateStyle: "medium", timeStyle: "short" };
    const time = new Date(1000 * nextDue).toLocaleString(language, style);
    return [_("The next one comes back:"), " ", h("time", {}, time)];
  }

  const rows = tallies.map(({ name, tried, solved }) => row([name, tried, solved]));
  const view = () =>
    h(
      "div.learn",
      {},
      h("h1", {}, _("Learn and practise")),
      lesson(),
      puzzles(),
      card(
        "due",
        _("What you missed"),
        h("p", {}, waiting()),
        starter(_("Repeat them"), "due", { off: !due }),
      ),
      card(
        "own",
        _("Your mistakes and your openings"),
        h(
          "p",
          {},
          _(
            "Review a game to try its mistakes again. To drill a repertoire, enter or paste its lines on the analysis board, and press Drill.",
          ),
        ),
        h("a.button.plain", { href: "#/analyse" }, _("Analysis board")),
      ),
      rows.length > 0 &&
        card("progress", null, table([_("Your progress"), _("Tried"), _("Never missed")], rows)),
    );
  return { title: () => _("Learn and practise"), view };
}
