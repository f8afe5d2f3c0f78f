// Keeps the URL up to date on a page that changes without reloading.

/** Replaces the page's URL, and updates the language links, which are built from it. */
export function setAddress(href) {
  history.replaceState(null, "", href);
  for (const link of document.querySelectorAll("a[lang]")) {
    const address = new URL(location.href);
    address.searchParams.set("lang", link.lang);
    link.href = address;
  }
}
