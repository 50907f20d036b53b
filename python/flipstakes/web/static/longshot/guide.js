// The guided first game. The server says which lessons are due.

import { h } from "../dom.js";
import { begin } from "../server.js";
import { _ } from "../words.js";

export const beginGuidedGame = () => begin("longshot", { seats: [], table: false, guided: true });

/** @param {import("../types.js").LongshotGuidance} guide */
export const guideCard = ({ lessons, hint, taught, topics }) =>
  h(
    "section.card.guide",
    { "aria-label": _("Your guide"), "aria-live": "polite", "--done": taught / topics },
    lessons.map(({ topic, title, text }) =>
      h("div.lesson", { key: topic, "data-topic": topic }, h("h2", {}, title), h("p", {}, text)),
    ),
    hint && h("p.hint-line", { is: { strong: lessons.length } }, hint),
  );
