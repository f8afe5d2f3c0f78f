// Turns the result's drawing into a PNG, which is what chat apps and photo albums take.

import { holdFile } from "./downloads.js";

const [picture, save, share] = ["picture", "save", "share"].map((id) => document.getElementById(id));

async function paint() {
  // WebKit gives an SVG on the page the size that it is shown at, and this one is not on the page.
  const drawing = Object.assign(new Image(), { src: picture.src });
  await drawing.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: drawing.width, height: drawing.height });
  canvas.getContext("2d").drawImage(drawing, 0, 0, canvas.width, canvas.height);
  canvas.toBlob(offer);
}

function offer(png) {
  save.download = save.download.replace(/svg$/, "png");
  // On the picture too: over plain HTTP there is no sharing, but a long press offers it.
  save.href = picture.src = URL.createObjectURL(png);
  const files = [new File([png], save.download, { type: png.type })];
  holdFile(save, files[0]);
  share.hidden = !navigator.canShare?.({ files });
  // It also rejects when the reader closes the share sheet.
  share.addEventListener("click", () => navigator.share({ files }).catch(console.warn));
}

paint();
