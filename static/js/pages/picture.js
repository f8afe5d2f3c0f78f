// Turns the result's drawing into a PNG, which is what chat apps and photo albums take.

const [picture, save, share] = ["picture", "save", "share"].map((id) => document.getElementById(id));

await picture.decode();
const canvas = document.createElement("canvas");
Object.assign(canvas, { width: picture.naturalWidth, height: picture.naturalHeight });
canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
const png = await new Promise((resolve) => canvas.toBlob(resolve));

save.download = save.download.replace(/svg$/, "png");
// On the picture too: over plain HTTP there is no sharing, but a long press offers it.
save.href = picture.src = URL.createObjectURL(png);

const files = [new File([png], save.download, { type: png.type })];
share.hidden = !navigator.canShare?.({ files });
// It also rejects when the reader closes the share sheet.
share.addEventListener("click", () => navigator.share({ files }).catch(console.warn));
