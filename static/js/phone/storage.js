// Local storage, or this page's memory where the browser refuses it.

// A pocket pad shares its host's storage with whatever else is there, so its keys have a prefix.
const PREFIX = document.documentElement.dataset.storage ?? "";
const memory = new Map();

export function load(key) {
  if (memory.has(key)) return structuredClone(memory.get(key));
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Stores a value under a key, or deletes the key if the value is null. */
export function save(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}

/** Returns whether the browser refused to store this key's latest value, which then lasts only as long as the page. */
export const isOnlyInMemory = (key) => memory.has(key);

/** Returns a [rest of the key, value] pair for each stored key that starts with the prefix. */
export function loadWithPrefix(prefix) {
  const keys = [...new Set([...storedKeys(), ...memory.keys()])];
  return keys
    .filter((key) => key.startsWith(prefix))
    .map((key) => [key.slice(prefix.length), load(key)])
    .filter(([, value]) => value !== null);
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
