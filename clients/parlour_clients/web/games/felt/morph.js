// Brings what is on the page into line with a fresh drawing, and keeps every element that it can,
// so that focus, a screen reader's place, a press under way and CSS transitions all survive.

/**
 * @param {Element} parent
 * @param {Node[]} fresh What its children should be. One with a `data-key` matches only its like.
 */
export function morph(parent, fresh) {
  const spare = [...parent.childNodes];
  const wanted = fresh.map((node) => {
    const index = spare.findIndex((old) => identity(old) === identity(node));
    const [old] = index < 0 ? [] : spare.splice(index, 1);
    if (old) update(old, node);
    return old ?? node;
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, index) => {
    const present = parent.childNodes[index] ?? null;
    if (present !== node) parent.insertBefore(node, present);
  });
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0]}`;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(isStyled(old) && isStyled(fresh))) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    // The content security policy refuses a style that is set as an attribute.
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morph(old, [...fresh.childNodes]);
}

/** @param {Node} node */
function isStyled(node) {
  return node instanceof HTMLElement || node instanceof SVGElement;
}
