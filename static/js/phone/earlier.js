// Migrates what an earlier release stored on this phone, under the keys "outbox PAD" and "draft ACTION".

import * as model from "./model.js";
import { rowsOf } from "./rows.js";
import { save, loadWithPrefix } from "./storage.js";

export function adoptEarlierEntries() {
  for (const [pad, outbox] of loadWithPrefix("outbox ")) {
    for (const { action, body, move, label } of outbox) {
      const position = Number(new URLSearchParams(body).get("position"));
      const next = move && position ? position + (action.includes("take-back") ? -1 : 1) : undefined;
      model.add({ action, body, label, next });
    }
    save(`outbox ${pad}`, null);
  }
  for (const [action, draft] of loadWithPrefix("draft ")) {
    model.storeDraft(action, Object.fromEntries(Object.values(draft).map(asRow).filter(unsaved(action))));
    save(`draft ${action}`, null);
  }
}

/** Converts a row of an earlier release's draft to a [name, row] pair. */
function asRow({ was, names, picks }) {
  const name = names[0].replace(/-[^-]*$/, "");
  const fields = Object.entries(picks).map(([field, pick]) => [field.slice(name.length + 1), pick]);
  return [name, { was, ...Object.fromEntries(fields) }];
}

/**
 * Returns a filter for the draft rows that differ from the waiting entry. Earlier releases kept a draft until its entry
 * was accepted.
 */
function unsaved(action) {
  const sent = rowsOf(model.waiting().findLast((entry) => entry.action === action)?.body ?? "");
  return ([name, row]) => Object.keys(row).some((field) => row[field] !== sent[name]?.[field]);
}
