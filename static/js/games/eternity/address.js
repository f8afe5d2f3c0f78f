// Keeps the address true to a page that changed without loading.

/** The links that change language are made from the address, so they follow it. */
export function setAddress(href) {
  history.replaceState(null, "", href);
  for (const link of document.querySelectorAll("a[lang]")) {
    const address = new URL(location.href);
    address.searchParams.set("lang", link.lang);
    link.href = address;
  }
}
