// Uploads dropped or chosen files, and offers what can be made of them.

import { createRequestError, postFile, postJson } from "./api.js";
import { reportErrors } from "./diagnostics.js";
import { createButton, createElement, openDialog, setChildren } from "./dom.js";
import { formatHash, getBaseName } from "./values.js";

const PRINT_ONLY_SUFFIX = /\.(pdf|png|jpe?g|webp|gif|svg|docx)$/i;

export const hasFiles = (event) => event.dataTransfer.types.includes("Files");

/** Yield [relative path, file] for each visible file under the dropped `entry`. */
async function* walkEntry(entry) {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) {
    yield [entry.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject))];
    return;
  }
  const reader = entry.createReader();
  const readBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await readBatch(); batch.length; batch = await readBatch()) {
    for (const child of batch) yield* walkEntry(child);
  }
}

async function listDroppedFiles({ items, files }, limit) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return [...files].map((file) => [file.name, file]);
  const found = [];
  for (const entry of entries) {
    for await (const pair of walkEntry(entry)) if (found.push(pair) > limit) return found;
  }
  return found;
}

function validateUpload({ maxUploadBytes, maxUploadFiles }, namedFiles) {
  if (!namedFiles.length) throw createRequestError("There are no files in this folder.");
  const hint = "Put it in the studio's directory instead.";
  if (namedFiles.length > maxUploadFiles)
    throw createRequestError(`A drop can have at most ${maxUploadFiles} files.`, hint);
  const [name] = namedFiles.find(([, file]) => file.size > maxUploadBytes) ?? [];
  if (name) throw createRequestError(`“${name}” is larger than the limit of ${maxUploadBytes / 1e6} MB.`, hint);
}

/** Upload `namedFiles` under one file or directory name, and return the server's name for that. */
async function uploadFiles(namedFiles, onProgress) {
  const drop = crypto.randomUUID();
  const topNames = [...new Set(namedFiles.map(([path]) => path.split("/")[0]))];
  const prefix = topNames.length > 1 ? `${topNames[0].replace(/\.\w+$/, "")}-and-more/` : "";
  let stored;
  for (const [index, [path, file]] of namedFiles.entries()) {
    onProgress(`Reading file ${index + 1} of ${namedFiles.length}…`);
    stored = (await postFile("upload", { drop, name: prefix + path }, file)).file;
  }
  return stored.split("/").slice(0, 2).join("/");
}

/** Upload `namedFiles`, which are [relative path, file] pairs, and ask what to make of them. */
export const offerFiles = reportErrors("This cannot be opened", async (workspace, namedFiles) => {
  validateUpload(workspace, namedFiles);
  const content = createElement("div.offers");
  const cancelButton = createButton("button.link", "Cancel", () => dialog.close());
  const dialog = openDialog(
    "dialog",
    "What would you like to make?",
    content,
    createElement("p.actions", {}, cancelButton),
  );
  try {
    const file = await uploadFiles(namedFiles, (progress) => setChildren(content, progress));
    const isPrintOnly = namedFiles.every(([path]) => PRINT_ONLY_SUFFIX.test(path));
    const { offers } = await postJson("offers", { file });
    const acceptOffer = reportErrors("This cannot be opened", async (target) => {
      const name = isPrintOnly ? file : (await postJson("import", { file })).file;
      dialog.close();
      location.hash = formatHash(target.kind ? { ...target, file: name } : { file: name });
    });
    setChildren(
      content,
      createElement("p", {}, getBaseName(file)),
      offers.map(({ label, target }, index) =>
        createButton(index ? "button" : "button.primary", label, () => acceptOffer(target)),
      ),
      !isPrintOnly && createElement("p.help", {}, `You will edit a copy, in ${workspace.directory}.`),
    );
    content.querySelector("button").focus();
  } catch (error) {
    dialog.close();
    throw error;
  }
});

/** Accept files that are dropped anywhere on the page, unless an editor took them. */
export function listenForDrops(getWorkspace) {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    classList.toggle("dropping", !event.defaultPrevented);
    event.preventDefault();
  });
  addEventListener("dragleave", (event) => event.relatedTarget || classList.remove("dropping"));
  addEventListener("drop", async (event) => {
    classList.remove("dropping");
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    const workspace = getWorkspace();
    offerFiles(workspace, await listDroppedFiles(event.dataTransfer, workspace.maxUploadFiles));
  });
}
