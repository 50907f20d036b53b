// Asks who sits at a new game of Long Shot, and with which cards.

import { h } from "../dom.js";
import { begin, request } from "../server.js";
import { button, choice, iconButton, openDialog } from "../widgets.js";

const TITLES = {
  solo: "Play alone",
  company: "Play Long Shot",
  table: "Follow a real table",
  race: "Follow only the race",
};
const NOTES = {
  solo: "You play against a rival who follows a sheet. That sheet is a stand-in for the printed one.",
  table:
    "Name the players clockwise, from the one who rolls first. Next you enter their starting cards.",
  race: "Tap in each roll, and see every horse's chances. No sheets are kept.",
};

/** @param {string} word */
const titled = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {keyof TITLES} mode */
export async function raceDialog(mode) {
  const { bots, sets, mostSeats } = await request("longshot");
  const seats = {
    solo: [{ name: "You", bot: null }],
    company: [
      { name: "You", bot: null },
      { name: "", bot: "steady" },
      { name: "", bot: "steady" },
    ],
    table: [
      { name: "", bot: null },
      { name: "", bot: null },
    ],
  }[mode];
  let [cards] = sets;
  const start = () =>
    begin(mode === "race" ? "race" : "longshot", { seats, cards, table: mode === "table" });

  openDialog(TITLES[mode], ({ change, attempt }) => {
    const line = (seat, at) =>
      h(
        "div.seat-form",
        {},
        h("input", {
          "aria-label": `Name of seat ${at + 1}`,
          placeholder: seat.bot ? titled(seat.bot) : "Name",
          maxlength: 20,
          value: seat.name,
          oninput: change(({ target }) => Object.assign(seat, { name: target.value })),
        }),
        h(
          "select",
          {
            "aria-label": `Player of seat ${at + 1}`,
            value: seat.bot ?? "",
            onchange: change(({ target }) => Object.assign(seat, { bot: target.value || null })),
          },
          h("option", { value: "" }, "Person"),
          bots.map((bot) => h("option", { value: bot }, `${titled(bot)} bot`)),
        ),
        iconButton(
          "close",
          `Remove seat ${at + 1}`,
          change(() => seats.splice(at, 1)),
          { off: seats.length < 2 },
        ),
      );
    const add = change(() => seats.push({ name: "", bot: mode === "table" ? null : "steady" }));
    const choose = change((name) => {
      cards = name;
    });
    return [
      NOTES[mode] && h("p.muted", {}, NOTES[mode]),
      (mode === "company" || mode === "table") &&
        h(
          "div.seat-forms",
          {},
          seats.map(line),
          button("Add a seat", add, { icon: "plus", off: seats.length >= mostSeats }),
        ),
      choice(
        "Horse cards",
        sets.map((name) => [name, titled(name)]),
        cards,
        choose,
      ),
      h(
        "div.actions",
        {},
        button("Start", () => attempt(start), { look: "primary" }),
      ),
    ];
  });
}
