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

/** Null forgets the key. */
export function save(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}

/** What is kept under each key that starts so, by the rest of its key. */
export function under(prefix) {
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
