// A row is the fields that fill one cell, with what it held when they were tapped: seats-0-was,
// and the other fields whose names start with seats-0. The server compares each row by itself.

/** Returns a row's values as its `was` field spells them, such as "4,3". An erased row gives "". */
export const valueOf = (row) => Object.values(fieldsOf(row)).join(",").replace(/^,+$/, "");

/** Returns a row's fields without `was`. */
export const fieldsOf = (row) =>
  Object.fromEntries(Object.entries(row).filter(([field]) => field !== "was"));

/** Returns the rows that a form's body changes, by name. */
export function rowsOf(body) {
  const rows = {};
  for (const [name, value] of new URLSearchParams(body)) {
    const [, row, field] = name.match(/(.+)-(.+)/) ?? [];
    if (row) (rows[row] ??= {})[field] = value;
  }
  const changes = (row) => "was" in row && Object.keys(row).length > 1 && valueOf(row) !== row.was;
  return Object.fromEntries(Object.entries(rows).filter(([, row]) => changes(row)));
}

export const hasRows = (body) => Object.keys(rowsOf(body)).length > 0;

/** Returns the rows that would reverse these rows' changes. */
export function inverseOf(rows) {
  const inverse = (row) => {
    const before = row.was.split(",");
    return { was: valueOf(row), ...Object.fromEntries(Object.keys(fieldsOf(row)).map((field, index) => [field, before[index] ?? ""])) };
  };
  return Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, inverse(row)]));
}

/** Returns a form's body with these rows set in it. */
export function withRows(body, rows) {
  const fields = new URLSearchParams(body);
  for (const [name, row] of Object.entries(rows)) {
    for (const [field, value] of Object.entries(row)) fields.set(`${name}-${field}`, value);
  }
  return fields.toString();
}

/** Merges two bodies for one round into one, as if the earlier had never been sent by itself. */
export function joined(earlier, later) {
  const [first, second] = [rowsOf(earlier), rowsOf(later)];
  for (const name in first) second[name] = { ...first[name], ...second[name], was: first[name].was };
  const fields = new URLSearchParams(later);
  fields.delete("undoing"); // There is then no save to undo.
  return withRows(fields, second);
}
