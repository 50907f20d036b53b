// What this browser remembers. One that blocks cookies throws, and then remembers nothing.

/** @type {(name: string) => ?string} */
export function recall(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/** @type {(name: string, text: string) => void} */
export function remember(name, text) {
  try {
    localStorage.setItem(name, text);
  } catch {
    // The choice still holds for this page.
  }
}
