// The addresses of the pocket pad's pages. Each page is one file for each language, such as new.html and new-fr.html.

import { load, save } from "../phone/storage.js";

const LANGUAGE = "language";
const SOURCE = "en";
const shown = document.documentElement.lang;

export const pageOf = (name, language = shown) => `${name}${language === SOURCE ? "" : `-${language}`}.html`;

export const padPageOf = ({ id, names, target }) => `${pageOf(`${target ? "race" : "classic"}-${names.length}`)}?game=${id}`;

/** Returns the id of the game that this page's query string names, if any. */
export const gameAskedFor = () => new URLSearchParams(location.search).get("game");

/** Leaves for this page in the language that the reader chose, or else in their browser's. */
export function goToReadersLanguage() {
  const offered = [...document.querySelectorAll("footer a[lang]")].map(({ lang }) => lang);
  const asked = [load(LANGUAGE), ...navigator.languages.map((tag) => tag.split("-")[0])];
  const wanted = asked.find((code) => offered.includes(code)) ?? SOURCE;
  const name = location.pathname.split("/").at(-1).replace(new RegExp(`(-${shown})?(\\.html)?$`), "") || "index";
  if (wanted !== shown) location.replace(pageOf(name, wanted) + location.search);
}

/** Handles a tap on a language's link. */
export function chooseLanguage(event) {
  const link = event.target.closest("a[lang]");
  if (!link) return;
  event.preventDefault();
  save(LANGUAGE, link.lang);
  goToReadersLanguage();
}
