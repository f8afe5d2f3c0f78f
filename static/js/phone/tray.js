// On every page: entries that need a look, and taps that were left unsaved in another game.

import * as model from "./model.js";
import { morphChildren } from "./morph.js";
import { addressOf, discardGame, setupAddressOf } from "./offline_games.js";
import { byId, copyOf, element, fill, main } from "./page.js";
import { rowsOf, valueOf } from "./rows.js";
import { sync } from "./sender.js";
import { currentTrouble } from "./status.js";
import { load, save } from "./storage.js";

const READ = "notes read";
const MOST_READ = 20;

export function drawTray() {
  const left = Object.entries(model.drafts()).filter(([action]) => !isHere(model.padOf(action)));
  const notices = [...model.needingALook().map(look), ...left.map(unsaved)];
  const trouble = currentTrouble();
  if (trouble) notices.push(element("p", { id: "trouble", class: "notice", role: "alert" }, trouble));
  morphChildren(byId("tray"), notices);
  for (const note of main.querySelectorAll("[data-note]")) {
    note.hidden = load(READ)?.includes(note.dataset.note);
  }
}

export const entryAround = (part) =>
  model.needingALook().find(({ id }) => id === part.closest("[data-entry]")?.dataset.entry);

const isHere = (pad) => pad === main.dataset.pad || location.pathname.startsWith(pad);

function look(entry) {
  const { id, pad, label, followers, refusal } = entry;
  const notice = copyOf("needs-a-look");
  Object.assign(notice, { id: `entry-${id}` }).dataset.entry = id;
  if (refusal.html) {
    notice.innerHTML = refusal.html;
  } else if (entry.starts) {
    const ways = copyOf("refused-game");
    ways.querySelector("a").href = setupAddressOf(entry);
    notice.querySelector(".ways").replaceWith(ways);
    say(notice, { what: label, reason: refusal.reason, values: entry.game });
  } else {
    const tapped = [label, ...followers.map((move) => move.label)].join(", ");
    const what = entry.within ? `${entry.within} · ${tapped}` : tapped;
    const values = entry.values ?? Object.values(rowsOf(entry.body)).map(valueOf).join(" · ");
    say(notice, { what, reason: refusal.reason, values });
    // A move belongs to its moment: whoever still wants it taps it again.
    if (refusal.final || (entry.next && !refusal.passing)) notice.querySelector("[data-try-again]").remove();
  }
  if (!isHere(pad)) notice.append(linkTo(pad, entry.game));
  return notice;
}

function unsaved([action, { label = "", values = "", game }]) {
  const notice = copyOf("unsaved");
  Object.assign(notice, { id: `draft-${action}` }).dataset.draft = action;
  say(notice, { what: label, values });
  notice.append(linkTo(model.padOf(action), game));
  return notice;
}

function linkTo(pad, game = "") {
  const link = Object.assign(copyOf("its-game"), { href: addressOf(pad) });
  say(link, { game });
  return link;
}

function say(notice, details) {
  for (const part of notice.querySelectorAll("[data-says]")) {
    part.textContent = fill(part.dataset.says, details);
  }
}

export function settleByTap(event) {
  const { target } = event;
  const entry = entryAround(target);
  const { draft } = target.closest("[data-draft]")?.dataset ?? {};
  if (target.closest("#tray [data-discard]")) {
    event.preventDefault();
    if (entry?.starts) discardGame(entry.pad);
    else if (entry) model.discard(entry);
    if (draft) model.keepDraft(draft, {});
  } else if (entry && target.closest("[data-try-again]")) {
    model.tryAgain(entry);
    sync();
  } else if (target.closest("[data-read]")) {
    save(READ, [target.closest("[data-note]").dataset.note, ...(load(READ) ?? [])].slice(0, MOST_READ));
    model.changed();
  }
}
