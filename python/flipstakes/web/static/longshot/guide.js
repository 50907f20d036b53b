// The guided first game. The server says which lessons are due.

import { h } from "../dom.js";
import { begin } from "../server.js";
import { _ } from "../words.js";

export const beginGuidedGame = () => begin("longshot", { seats: [], table: false, guided: true });

/** @param {import("../types.js").LongshotGuidance} guide */
export const guideCard = ({ lessons, earlier, hint, topics }) =>
  h(
    "section.card.guide",
    {
      "aria-label": _("Your guide"),
      "aria-live": "polite",
      "--done": (earlier.length + lessons.length) / topics,
    },
    lessons.map(({ topic, title, text }) =>
      h("div.lesson", { key: topic, "data-topic": topic }, h("h2", {}, title), h("p", {}, text)),
    ),
    hint && h("p.hint-line", { is: { strong: lessons.length } }, hint),
    earlier.length > 0 &&
      h(
        "details",
        { "aria-live": "off" },
        h("summary", {}, _("Earlier lessons")),
        h(
          "div.scrolls",
          { tabindex: 0, role: "group", "aria-label": _("Earlier lessons") },
          earlier.toReversed().map(({ title, text }) => [h("h3", {}, title), h("p", {}, text)]),
        ),
      ),
  );

/** On a phone, a tap on the sheet can leave the guide above the screen's edge. */
export function lessonRevealer() {
  let revealed = null;
  return () => {
    const lesson = document.querySelector(".guide .lesson");
    if (lesson && lesson !== revealed) lesson.parentNode.scrollIntoView({ block: "nearest" });
    revealed = lesson;
  };
}
