// Adds an image from the user's computer to the workspace.

import { postFile } from "./api.js";
import { reportErrors } from "./diagnostics.js";
import { createFileButton } from "./dom.js";

/** Save the images `files` beside the file `beside`, or in the root if that is empty. `onAttach` receives each name. */
export const attachImages = reportErrors("This image cannot be added", async (beside, files, onAttach) => {
  for (const file of files) await onAttach((await postFile("attach", { beside, name: file.name }, file)).name);
});

/** Return a button with `label` that chooses one image, and attaches it as `attachImages` does. */
export const createImageChooser = (label, beside, onAttach) =>
  createFileButton("button.link", label, { accept: "image/*" }, (files) => attachImages(beside, files, onAttach));
