// The page on show, and small tools for drawing on it.

export const main = document.querySelector("main");

export const byId = (id) => document.getElementById(id);

export const copyOf = (template) => byId(template).content.firstElementChild.cloneNode(true);

/** Only if it differs, or a live region would say it again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A sentence from the server, with its {blanks} filled in. */
export const fill = (sentence, details) => sentence.replace(/{(\w+)}/g, (_, name) => details[name]);

/** Fills in each sentence that a part of the page keeps in data-says, and returns the part. */
export function say(part, details) {
  for (const each of [part, ...part.querySelectorAll("*")].filter(({ dataset }) => dataset.says)) {
    each.textContent = fill(each.dataset.says, details);
  }
  return part;
}

export const listed = (names) => new Intl.ListFormat(document.documentElement.lang).format(names);

/** An attribute or a child that is false or missing is left out. */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

/** The names of those that hold, as a class attribute. */
export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");
