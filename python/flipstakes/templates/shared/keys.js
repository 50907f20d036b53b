// Reads keys whatever the keyboard's language. A review page holds this file inline.

/**
 * An input method, or a layout such as Korean, reports "Process" or a letter of its own. The key
 * then counts as the one at its place on a US keyboard.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code, shiftKey }) {
  const isHidden = key === "Process" || key === "Unidentified" || /[^ -~]/.test(key);
  if (!isHidden) return key;
  const [, letter, digit] = /^(?:Key(\w)|(?:Digit|Numpad)(\d))$/.exec(code) ?? [];
  if (letter) return shiftKey ? letter : letter.toLowerCase();
  return digit ?? { Space: " ", Slash: shiftKey ? "?" : "/" }[code] ?? code;
}
