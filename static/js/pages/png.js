// Turns the result's drawing into a PNG, which is what chat apps and photo albums take.

import { holdFile } from "./downloads.js";

const [picture, save, share] = ["img.picture", "a[data-file]", "#share"].map((part) => document.querySelector(part));

/** Renders the SVG at this URL to a PNG, and offers that. */
export async function offerAsPng(src) {
  // WebKit gives an SVG on the page the size that it is shown at, and this one is not on the page.
  const drawing = Object.assign(new Image(), { src });
  await drawing.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: drawing.width, height: drawing.height });
  canvas.getContext("2d").drawImage(drawing, 0, 0, canvas.width, canvas.height);
  canvas.toBlob(offer);
}

/** Points the Save link, the picture and the Share button at the PNG. */
function offer(png) {
  save.download = save.download.replace(/svg$/, "png");
  // The picture gets it too: over plain HTTP scripts cannot share, but a long press on an image can.
  save.href = picture.src = URL.createObjectURL(png);
  const files = [new File([png], save.download, { type: png.type })];
  holdFile(save, files[0]);
  share.hidden = !navigator.canShare?.({ files });
  // It also rejects when the reader closes the share sheet.
  share.onclick = () => navigator.share({ files }).catch(console.warn);
}
