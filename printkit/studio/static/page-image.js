// The pixels of one page. The server sends only the rows that differ from the image that is already drawn.

import { getDiagnostics, postForMessages } from "./api.js";
import { createElement } from "./dom.js";

export class PageImage {
  canvas = createElement("canvas", { hidden: true });
  #context;

  /** Identifies the drawn image to the server. It is undefined if there is none. */
  get id() {
    return this.canvas.dataset.imageId;
  }

  /** Draw the `image` message with its RGBA `payload`, unless it is a change to another image than the drawn one. */
  drawMessage({ image: { id, baseId, size, top }, payload }) {
    if (baseId && baseId !== this.id) return;
    const [width, height] = size;
    if (!baseId) Object.assign(this.canvas, { width, height, hidden: false });
    // willReadFrequently keeps the pixels out of the graphics processor's memory, where they could be lost.
    this.#context ??= this.canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    if (payload.length) this.#context.putImageData(new ImageData(payload, width), 0, top);
    this.canvas.dataset.imageId = id;
  }

  /** Free the pixels. */
  clear() {
    Object.assign(this.canvas, { width: 0, height: 0, hidden: true });
    delete this.canvas.dataset.imageId;
  }
}

/** Build `request` and return a canvas with its first page, `width` pixels wide, or null if it fails. */
export async function renderThumbnail(request, width) {
  const image = new PageImage();
  try {
    const body = { mode: "pages", ...request, images: [{ fileIndex: 0, index: 0, width }] };
    for await (const message of postForMessages("build", body)) if (message.image) image.drawMessage(message);
  } catch (error) {
    getDiagnostics(error);
  }
  return image.id ? image.canvas : null;
}
