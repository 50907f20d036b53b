// Asks who sits at a new game of Long Shot, and with which cards.

import { h } from "../dom.js";
import { address, request } from "../server.js";
import { button, choice, field, iconButton, openDialog } from "../widgets.js";
import { _ } from "../words.js";
import { boxNote } from "./parts.js";
import { PHONES_NOTE } from "./phones.js";

const TITLES = {
  solo: _("Play alone"),
  company: _("Play Long Shot"),
  table: _("Follow a real table"),
  race: _("Follow only the race"),
};
const NOTES = {
  solo: _(
    "You play against a rival who follows a sheet. That sheet is a stand-in for the printed one.",
  ),
  table: _(
    "Name the players clockwise, from the one who rolls first. Next you enter their starting cards.",
  ),
  race: _("Tap in each roll, and see every horse's chances. No sheets are kept."),
};

/** @param {import("../types.js").LongshotNamed[]} all */
const pairs = (all) => all.map(({ name, label }) => [name, label]);

/**
 * @param {keyof TITLES} mode
 * @param {import("./game.js").State} [last] A game whose players, and their phones, play again.
 */
export async function raceDialog(mode, last) {
  const { bots, boxes, difficulties, mostSeats } = await request("longshot");
  const seats =
    (last && !last.guide && structuredClone(last.seating)) ||
    {
      solo: [{ name: "", bot: null }],
      company: [
        { name: "", bot: null },
        { name: "", bot: "steady" },
        { name: "", bot: "steady" },
      ],
      table: [
        { name: "", bot: null },
        { name: "", bot: null },
      ],
    }[mode];
  let box = boxes.find(({ sets }) => sets.length);
  let [cards, difficulty] = [box.sets[0].name, last?.difficulty?.name ?? "normal"];
  const isSolo = () => seats?.length === 1;
  const placeholder = ({ bot }) => {
    if (bot) return bots.find(({ name }) => name === bot)?.label;
    return seats.filter((seat) => !seat.bot).length > 1 ? _("Name") : _("You");
  };
  let usesPhones = Boolean(last?.held);
  const isShared = () => mode === "table" || seats?.filter(({ bot }) => !bot).length > 1;
  async function start() {
    const options = { seats, cards, box: box.name, table: mode === "table" };
    if (isSolo()) Object.assign(options, { difficulty });
    const place = await request(mode === "race" ? "race" : "longshot", JSON.stringify(options));
    if (usesPhones && isShared())
      await request(`longshot/${encodeURIComponent(place.name)}/phones`, "");
    location.hash = address(place);
  }

  openDialog(TITLES[mode], ({ change, attempt }) => {
    const line = (seat, at) =>
      h(
        "div.seat-form",
        {},
        h("input", {
          "aria-label": _("Name of seat {number}", { number: at + 1 }),
          placeholder: placeholder(seat),
          maxlength: 20,
          value: seat.name,
          oninput: change(({ target }) => Object.assign(seat, { name: target.value })),
        }),
        h(
          "select",
          {
            "aria-label": _("Player of seat {number}", { number: at + 1 }),
            value: seat.bot ?? "",
            onchange: change(({ target }) => Object.assign(seat, { bot: target.value || null })),
          },
          h("option", { value: "" }, _("Person")),
          bots.map(({ name, label }) => h("option", { value: name }, _("{label} bot", { label }))),
        ),
        iconButton(
          "close",
          _("Remove seat {number}", { number: at + 1 }),
          change(() => seats.splice(at, 1)),
          { off: seats.length < 2 },
        ),
      );
    const add = change(() => seats.push({ name: "", bot: mode === "table" ? null : "steady" }));
    const choose = change((name) => {
      cards = name;
    });
    const chooseRival = change((name) => {
      difficulty = name;
    });
    const chooseBox = change(({ target }) => {
      box = boxes[target.selectedIndex];
      cards = box.sets[0]?.name;
    });
    return [
      NOTES[mode] && h("p.muted", {}, NOTES[mode]),
      (mode === "company" || mode === "table") &&
        h(
          "div.seat-forms",
          {},
          seats.map(line),
          button(_("Add a seat"), add, { icon: "plus", off: seats.length >= mostSeats }),
        ),
      isSolo() && choice(_("The rival"), pairs(difficulties), difficulty, chooseRival),
      boxes.length > 1 &&
        field(
          _("Box"),
          h(
            "select",
            { value: `${boxes.indexOf(box)}`, onchange: chooseBox },
            boxes.map(({ label }, at) => h("option", { value: `${at}` }, label)),
          ),
        ),
      box.note && boxNote(box.note, `#/box?${new URLSearchParams({ name: box.name ?? "" })}`),
      box.sets.length > 1 && choice(_("Horse cards"), pairs(box.sets), cards, choose),
      isShared() && [
        h(
          "button.switch",
          {
            type: "button",
            role: "switch",
            "aria-checked": usesPhones,
            onclick: change(() => {
              usesPhones = !usesPhones;
            }),
          },
          _("Let phones join"),
        ),
        usesPhones && h("p.muted", {}, PHONES_NOTE),
      ],
      h(
        "div.actions",
        {},
        button(_("Start"), () => attempt(start), { look: "primary" }),
      ),
    ];
  });
}
