// Words the page's own phrases from a catalogue. The English in the source is the key.
// A review page holds this file inline, so it imports nothing.

/**
 * @typedef {object} Catalogue
 * @property {string} code
 * @property {Record<string, string[]>} messages Each one's plural forms.
 * @property {number[]} forms Which form each count takes. They repeat every hundred.
 *
 * @typedef {Record<string, string | number>} Values
 * @typedef {(english: string, values?: Values) => string} Gettext
 */

/** @param {Catalogue} catalogue */
export function translator({ code, messages, forms }) {
  const known = new Map(Object.entries(messages));
  /** @type {Gettext} */
  const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  return {
    /** @type {Gettext} */
    _: (english, values) => fill(known.get(english)?.[0] ?? english, values),
    /** @type {(context: string, english: string, values?: Values) => string} */
    pgettext: (context, english, values) =>
      fill(known.get(`${context}\x04${english}`)?.[0] ?? english, values),
    /** @type {(singular: string, plural: string, count: number, values?: Values) => string} */
    ngettext: (singular, plural, count, values) => {
      const form = forms[count < 100 ? count : 100 + (count % 100)];
      const template = known.get(singular)?.[form] ?? (count === 1 ? singular : plural);
      return fill(template, { ...values, count: count.toLocaleString(code) });
    },
  };
}
