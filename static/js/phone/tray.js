// This game's notices: refused entries, and notes to read. Only one is shown at a time.

import { drawElsewhere, isHere } from "./elsewhere.js";
import * as model from "./model.js";
import { morphChildren } from "./morph.js";
import { discardGame, setupAddressOf } from "./offline_games.js";
import { byId, copyOf, element, main, say } from "./page.js";
import { rowsOf, valueOf } from "./rows.js";
import { sync } from "./sender.js";
import { isOffline, remarks } from "./status.js";
import { load, save } from "./storage.js";

const READ = "notes read";
const MOST_READ = 20;
const MOST_CHOICES = 3;

const putAside = new Set();

export const hasProblem = () => Boolean(main.querySelector(".problem:not([hidden])"));

/** Returns the refused entry whose notice contains this element, if any. */
export const entryAround = (part) =>
  model.refusedEntries().find(({ id }) => id === part.closest("[data-entry]")?.dataset.entry);

export function drawTray() {
  const refused = model.refusedEntries().filter(({ pad }) => isHere(pad));
  // A page that has the sheet shows the drafts in their boxes.
  const drafts = byId("round") ? [] : Object.entries(model.drafts()).filter(([action]) => isHere(model.padOf(action)));
  const said = Object.entries(remarks()).filter(([, text]) => text);
  morphChildren(byId("tray"), [...said.map(remark), ...refused.map(refusalNotice), ...drafts.map(draftNotice)]);
  for (const note of main.querySelectorAll("[data-note]")) note.hidden = load(READ)?.includes(note.dataset.note);
  for (const note of main.querySelectorAll("[data-if-offline]")) note.hidden = !isOffline();

  const problems = [...main.querySelectorAll(".problem")];
  problems.forEach(prepareProblem);
  showOne();
  drawElsewhere(problems.some(({ hidden }) => hidden));
}

/** Numbers a problem's notice, hides it if it was put aside, and adds a Later button if there is room. */
function prepareProblem(problem, index, { length: count }) {
  problem.hidden = putAside.has(problem.id);
  problem.querySelector(".place-in-line")?.remove();
  if (count > 1) (problem.querySelector(".said") ?? problem).prepend(say(copyOf("place-in-line"), { number: index + 1, count }));
  const ways = problem.querySelector(".ways");
  const choices = [...(ways?.querySelectorAll("a, button") ?? [])];
  if (!ways || choices.length >= MOST_CHOICES || ways.querySelector("[data-later]")) return;
  ways[choices[0].matches("[data-discard]") ? "prepend" : "append"](copyOf("later"));
}

/** Shows only the most important notice: the page's own answer to a form, else a problem, else a note. */
function showOne() {
  const notices = [...main.querySelectorAll("#notes .notice:not([hidden], .remark)")];
  const first = notices.find((notice) => notice.matches("#notice, .problem")) ?? notices[0];
  for (const notice of notices) notice.classList.toggle("queued", notice !== first);
  if (first?.matches("[role=alert]")) main.querySelector("[role=alert][data-refusal]:not(#notes *)")?.removeAttribute("role");
}

const remark = ([id, text]) => element("p", { id, class: "notice remark", role: "status" }, text);

/** Returns whether a refused entry is a single move or button. One tap repeats it, so it need not hold up the table. */
const isSlight = ({ once, next, followers, refusal }) => followers.length === 0 && (once || (next && !refusal.passing));

function refusalNotice(entry) {
  const { id, label, within, followers, refusal, starts } = entry;
  const notice = copyOf(isSlight(entry) ? "refused-tap" : "problem-notice");
  Object.assign(notice, { id: `entry-${id}` }).dataset.entry = id;
  if (refusal.html) return Object.assign(notice, { innerHTML: refusal.html });

  if (starts) notice.querySelector("[data-set-up]").href = setupAddressOf(entry);
  else notice.querySelector("[data-set-up]")?.remove();
  // A move is only valid at its own moment, so it cannot be retried. The player can tap it again.
  if (refusal.final || (entry.next && !refusal.passing)) notice.querySelector("[data-try-again]")?.remove();
  const tapped = [label, ...followers.map((move) => move.label)].join(", ");
  const values = starts ? entry.game : (entry.values ?? Object.values(rowsOf(entry.body)).map(valueOf).join(" · "));
  return say(notice, { what: within ? `${within} · ${tapped}` : tapped, reason: refusal.reason, values });
}

function draftNotice([action, { label = "", values = "" }]) {
  const notice = copyOf("problem-notice");
  Object.assign(notice, { id: `draft-${action}` }).dataset.draft = action;
  notice.setAttribute("role", "status");
  notice.classList.add("gentle");
  for (const way of notice.querySelectorAll("[data-try-again], [data-set-up]")) way.remove();
  return say(notice, { what: label, values, reason: "" });
}

/** Handles a tap on a notice's buttons, such as Discard, Try again or Later. */
export function tapNotice(event) {
  const { target } = event;
  if (event.defaultPrevented) return;
  if (target.closest("#tray [data-discard]")) {
    event.preventDefault();
    return discard(target.closest("[data-discard]"));
  }
  if (target.closest("[data-try-again]")) {
    model.tryAgain(entryAround(target));
    return sync();
  }
  if (target.closest("[data-later]")) putAside.add(target.closest(".problem").id);
  else if (target.closest("[data-bring-back]")) putAside.clear();
  else if (target.closest("[data-read]")) save(READ, [target.closest("[data-note]").dataset.note, ...(load(READ) ?? [])].slice(0, MOST_READ));
  else return;
  model.changed();
}

/** Discards the entry or draft of this button's notice, asking first if it is the only copy of something typed. */
function discard(button) {
  const entry = entryAround(button);
  if (entry?.starts) return discardGame(entry.pad);
  const losesNothing = button.matches("[data-has-copy]") || (entry && (entry.shows || isSlight(entry)));
  if (!losesNothing && !confirm(byId("tray-words").dataset.discard)) return;
  if (entry) model.discard(entry);
  else model.storeDraft(button.closest("[data-draft]").dataset.draft, {});
}
