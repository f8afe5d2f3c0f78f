// Makes the page match a newer copy while keeping the same nodes, and so the focus.

const sameKind = (a, b) => a.nodeName === b.nodeName && a.id === b.id;

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  copyAttributes(old, fresh);

  const wanted = new Set([...fresh.children].map((child) => child.id));
  for (const child of [...old.children]) {
    if (child.id && !wanted.has(child.id)) child.remove();
  }
  let cursor = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const match = child.id ? findFrom(cursor, child) : cursor && sameKind(cursor, child) && cursor;
    if (!match) {
      old.insertBefore(child, cursor);
      continue;
    }
    removeBetween(cursor, match);
    cursor = match.nextSibling;
    morph(match, child);
  }
  removeBetween(cursor, null);
}

function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    // What the reader unfolded stays unfolded.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function findFrom(node, wanted) {
  while (node && !sameKind(node, wanted)) node = node.nextSibling;
  return node;
}

function removeBetween(node, end) {
  while (node !== end) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}
