// In an app on an iPhone's home screen, a download takes the app's only window and leaves no way
// back. So there a file goes to the share sheet, or else to a new window.

const fetched = new WeakMap();

/**
 * Attaches a file that the page made to its link, for sharing. Our content security policy forbids fetching a blob:
 * URL.
 */
export const holdFile = (link, file) => fetched.set(link, navigator.canShare?.({ files: [file] }) ? file : null);

async function offerFile(event) {
  const link = event.target.closest("a[data-file]");
  if (!link || !navigator.standalone || event.defaultPrevented) return;
  link.target = "_blank";
  if (!navigator.canShare || fetched.get(link) === null) return;
  event.preventDefault();
  try {
    // The share sheet opens only just after a tap. If fetching took too long, the next tap has the file.
    if (!fetched.has(link)) fetched.set(link, await fileAt(link));
    if (fetched.get(link)) await navigator.share({ files: [fetched.get(link)] });
  } catch (error) {
    console.warn(error);
  }
}

/**
 * Fetches a link's file for sharing. If it cannot be shared, opens it in a new window and returns null. A large export
 * answers with a progress page, which is opened instead.
 */
async function fileAt(link) {
  const response = await fetch(link.href);
  const content = await response.blob();
  if (content.type.startsWith("text/html")) return location.assign(response.url);
  const file = new File([content], link.download || nameIn(response.headers.get("Content-Disposition")), { type: content.type });
  if (navigator.canShare({ files: [file] })) return file;
  open(link.href, "_blank");
  return null;
}

/** Returns the file name in a Content-Disposition header. A name that is not ASCII is complete only in `filename*`. */
function nameIn(disposition) {
  const [, encoded] = disposition.match(/filename\*=UTF-8''([^;]+)/) ?? [];
  return encoded ? decodeURIComponent(encoded) : disposition.match(/filename="?([^";]+)/)[1];
}

addEventListener("click", offerFile);
