// In an app on an iPhone's home screen, a download takes the app's only window and leaves no way
// back. So there a file goes to the share sheet, or else to a new window.

const fetched = new WeakMap();

async function offerFile(event) {
  const link = event.target.closest("a[data-file]");
  if (!link || !navigator.standalone || event.defaultPrevented) return;
  link.target = "_blank";
  if (!navigator.canShare || fetched.get(link) === null) return;
  event.preventDefault();
  try {
    // The sheet opens only just after a tap. If fetching took too long, the next tap has the file.
    if (!fetched.has(link)) fetched.set(link, await fileAt(link));
    if (fetched.get(link)) await navigator.share({ files: [fetched.get(link)] });
  } catch (error) {
    console.warn(error);
  }
}

/** Null if it cannot be shared. A large export answers with a page on which to wait for it. */
async function fileAt(link) {
  const response = await fetch(link.href);
  const content = await response.blob();
  if (content.type.startsWith("text/html")) return location.assign(response.url);
  const name = link.download || response.headers.get("Content-Disposition").match(/filename="?([^";]+)/)[1];
  const file = new File([content], name, { type: content.type });
  if (navigator.canShare({ files: [file] })) return file;
  open(link.href, "_blank");
  return null;
}

addEventListener("click", offerFile);
