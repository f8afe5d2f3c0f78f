// Makes the page match a newer copy while keeping the same nodes, and so the focus.

// A control named "id" or "remove" hides that member of its form, so neither member is used.
const idOf = (node) => node.nodeType === Node.ELEMENT_NODE && node.getAttribute("id");
const sameKind = (a, b) => a.nodeName === b.nodeName && idOf(a) === idOf(b);

/**
 * Updates the node `old` to match `fresh`. Elements with data-drawn are skipped, since the phone draws them from its
 * model.
 */
export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!old.hasAttribute("data-drawn")) {
    copyAttributes(old, fresh);
    morphChildren(old, [...fresh.childNodes]);
  }
}

export function morphChildren(old, children) {
  const wanted = new Set(children.map(idOf));
  for (const child of [...old.childNodes]) {
    if (idOf(child) && !wanted.has(idOf(child))) old.removeChild(child);
  }
  let cursor = old.firstChild;
  for (const child of children) {
    const match = idOf(child) ? findFrom(cursor, child) : cursor && sameKind(cursor, child) && cursor;
    if (!match) {
      old.insertBefore(child, cursor);
      continue;
    }
    removeBetween(old, cursor, match);
    cursor = match.nextSibling;
    morph(match, child);
  }
  removeBetween(old, cursor, null);
}

function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    // A <details> that the reader opened stays open.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function findFrom(node, wanted) {
  while (node && !sameKind(node, wanted)) node = node.nextSibling;
  return node;
}

function removeBetween(parent, node, end) {
  while (node !== end) {
    const next = node.nextSibling;
    parent.removeChild(node);
    node = next;
  }
}
