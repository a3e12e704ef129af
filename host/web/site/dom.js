/**
 * The element with this id.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`the page has no ${kind.name} named ${id}`);
  return found;
}

/** @typedef {Record<string, string | number | boolean | undefined | null | ((event: any) => unknown)>} Attributes */
/** A description of an element. @typedef {{tag: string, attributes: Attributes, children: (Tree | string)[] | (() => Child[]), version?: string}} Tree */
/** @typedef {Tree | string | false | undefined | null} Child */

/**
 * Describes an element. Strings are always text. An attribute that is false, null or undefined is left out,
 * and `key` tells an element from its siblings of the same tag and class.
 * @type {(tag: string, attributes?: Attributes, ...children: (Child | Child[])[]) => Tree}
 */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children: present(children.flat()) });

/**
 * The same, for children that are built and drawn again only when `version` changes.
 * @type {(tag: string, attributes: Attributes, version: unknown, children: () => Child[]) => Tree}
 */
export const cached = (tag, attributes, version, children) => ({ tag, attributes, children, version: JSON.stringify(version) });

/** @type {(children: Child[]) => (Tree | string)[]} */
const present = (children) => children.flatMap((child) => child || []);

/** @type {(name: string) => Tree} */
export const icon = (name) => h("svg", { class: "icon", "aria-hidden": "true" }, h("use", { href: `#i-${name}` }));

const SVG = "http://www.w3.org/2000/svg";
/** What each node was last given. @type {WeakMap<Node, {key: string, tree?: Tree}>} */
const drawn = new WeakMap();

/**
 * Makes the children of `parent` match. An element that stays keeps its focus and its scroll position.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const wanted = present(children).map((tree) => {
    const kind = typeof tree === "string" ? "" : `${tree.tag} ${tree.attributes.key ?? tree.attributes.class}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return { tree, key: `${kind} ${counts.get(kind)}` };
  });
  const keys = new Set(wanted.map(({ key }) => key));
  const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.key ?? "", node]));
  old.forEach((node, key) => keys.has(key) || node.remove());
  let next = parent.firstChild;
  for (const { tree, key } of wanted) {
    const node = old.get(key) ?? create(tree, parent);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof tree !== "string") update(/** @type {Element} */ (node), tree);
    else if (node.nodeValue !== tree) node.nodeValue = tree;
    drawn.set(node, { key, tree: typeof tree === "string" ? undefined : tree });
  }
}

/** @type {(tree: Tree | string, parent: Element) => ChildNode} */
function create(tree, parent) {
  if (typeof tree === "string") return new Text();
  const isDrawing = tree.tag === "svg" || parent.namespaceURI === SVG;
  return isDrawing ? document.createElementNS(SVG, tree.tag) : document.createElement(tree.tag);
}

/** @type {(node: Element, tree: Tree) => void} */
function update(node, { attributes, children, version }) {
  const last = drawn.get(node)?.tree;
  const before = last?.attributes ?? {};
  if (typeof children !== "function") {
    if (children.length > 0 || node.firstChild) patch(node, children);
  } else if (version !== last?.version) patch(node, children());
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    // The console may refuse what a person has chosen, so these are set even if they have not changed.
    if (name === "checked" || name === "selectedIndex") Reflect.set(node, name, value);
    else if (value === before[name] || name === "key") continue;
    else if (name.startsWith("on") || name === "value") Reflect.set(node, name, value);
    else if (value === false || value === undefined || value === null) node.removeAttribute(name);
    else node.setAttribute(name, String(value));
  }
}
