// Describes elements, and changes the page to match. Text only ever goes into text nodes.
// Elements that stay are kept, and with them the focus, the scroll and any animation.

/**
 * @typedef {{tag: string, props: Record<string, any>, children: Child[]}} Tag
 * @typedef {Tag | Element | string | number | boolean | null | undefined | Child[]} Child
 */

const SVG_TAGS = new Set(["svg", "path", "circle", "rect", "line", "g"]);
const LIVE_PROPS = new Set(["value", "checked"]);

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, as in `button.primary`.
 * @param {Record<string, any>} [props] Attributes, `on…` handlers, `--…` variables for the style
 *   sheet, `is` for classes that come and go, and a `key` that tells unlike elements apart.
 * @param {...Child} children
 * @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { is = {}, ...rest } = props;
  classes.push(...Object.keys(is).filter((name) => is[name]));
  return { tag, props: { class: classes.join(" ") || null, ...rest }, children };
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function render(parent, ...children) {
  const wanted = children.flat(Number.POSITIVE_INFINITY);
  wanted.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = patched(old, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

/**
 * @param {?Node} old
 * @param {Child} child What is absent becomes empty text, so its neighbours keep their places.
 * @returns {Node}
 */
function patched(old, child) {
  if (child instanceof Element) return child;
  if (!child?.tag) {
    const text = typeof child === "string" || typeof child === "number" ? `${child}` : "";
    if (!(old instanceof Text)) return new Text(text);
    if (old.data !== text) old.data = text;
    return old;
  }
  const before = old && drawn.get(old);
  const isSame = before?.tag === child.tag && before.props.key === child.props.key;
  const element = isSame ? old : created(child.tag);
  render(element, child.children);
  const known = isSame ? before.props : {};
  for (const name of Object.keys({ ...known, ...child.props })) {
    if (known[name] !== child.props[name]) setProp(element, name, child.props[name]);
  }
  drawn.set(element, child);
  return element;
}

/** @param {string} tag */
function created(tag) {
  if (!SVG_TAGS.has(tag)) return document.createElement(tag);
  return document.createElementNS("http://www.w3.org/2000/svg", tag);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function setProp(element, name, value) {
  const isWord = name.startsWith("aria-");
  if (name === "key") return;
  // A handler's `false` would cancel the event, and with it a key that is being typed.
  if (name.startsWith("on")) element[name] = value ? (event) => void value(event) : null;
  else if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
  else if (LIVE_PROPS.has(name)) element[name] = value ?? "";
  else if (value === null || value === undefined || (value === false && !isWord)) {
    element.removeAttribute(name);
  } else element.setAttribute(name, value === true && !isWord ? "" : value);
}
