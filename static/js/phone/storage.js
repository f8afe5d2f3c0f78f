// Local storage, or this page's memory where the browser refuses it.

const memory = new Map();

export function load(key) {
  if (memory.has(key)) return structuredClone(memory.get(key));
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Stores a value under a key, or deletes the key if the value is null. */
export function save(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}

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
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
