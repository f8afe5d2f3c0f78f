// The page on screen, and small helpers for drawing on it.

export const main = document.querySelector("main");

export const byId = (id) => document.getElementById(id);

/** Returns a copy of the element in the <template> with this id. */
export const copyOf = (template) => byId(template).content.firstElementChild.cloneNode(true);

/** Sets an element's text, but only if it differs, or a live region would announce it again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Returns a sentence from the server with its {placeholders} filled in from `details`. */
export const fill = (sentence, details) => sentence.replace(/{(\w+)}/g, (_, name) => details[name]);

/** Fills in each sentence that a part of the page keeps in data-says, and returns the part. */
export function say(part, details) {
  for (const each of [part, ...part.querySelectorAll("*")].filter(({ dataset }) => dataset.says)) {
    each.textContent = fill(each.dataset.says, details);
  }
  return part;
}

export const listed = (names) => new Intl.ListFormat(document.documentElement.lang).format(names);

/** Creates an element with these attributes and children, leaving out any that is false or missing. */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

/** Returns a class attribute made of the names of the flags that are true. */
export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");
