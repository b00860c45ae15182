// Browses a file's versions, and restores one.

import { postJson } from "../api.js";
import { reportErrors } from "../diagnostics.js";
import { createButton, createElement, openDialog, setChildren } from "../dom.js";
import { createDiffView } from "./conflict-panel.js";

const ORIGIN_LABELS = {
  external: "Found in the file",
  edit: "Typed here",
  draft: "Typed here, before merging",
  merge: "Merged",
  resolution: "Conflict resolved",
  restore: "Restored",
};
const TIME_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** Show the history of the file in `context`. `restoreVersion` receives the id of the chosen version. */
export async function openHistoryDialog(context, restoreVersion) {
  const list = createElement("div.versions", { role: "radiogroup", "aria-label": "Versions" });
  const detail = createElement("div.version-detail", {}, createElement("p.help", {}, "Choose a version to see it."));
  const restore = async () => {
    await restoreVersion(selectedId);
    dialog.close();
  };
  const restoreButton = createButton("button.primary", "Restore this version", restore, { disabled: true });
  let selectedId;
  let oldestId;

  const selectVersion = reportErrors("This version cannot be shown", async (id) => {
    selectedId = id;
    const { text, diff } = await postJson("file/compare", { ...context, id });
    if (id !== selectedId) return;
    const isCurrent = diff.every(([kind]) => kind === "equal");
    restoreButton.disabled = isCurrent;
    setChildren(
      detail,
      createElement("p.help", {}, isCurrent ? "This is what the file holds now." : "Restoring it makes these changes."),
      !isCurrent && createDiffView(diff),
      createElement("details", {}, createElement("summary", {}, "Its whole text"), createElement("p.diff", {}, text)),
    );
  });
  const createEntry = ({ id, origin, savedAt, summary }) =>
    createElement(
      "label.version",
      {},
      createElement("input", { type: "radio", name: "version", onchange: () => selectVersion(id) }),
      createElement("span.help", {}, `${TIME_FORMAT.format(savedAt * 1000)} · ${ORIGIN_LABELS[origin]}`),
      summary.length > 0 && createDiffView(summary),
    );
  const loadVersions = async () => {
    const { versions, hasMore } = await postJson("file/versions", { ...context, beforeId: oldestId });
    oldestId = versions.at(-1)?.id;
    list.append(...versions.map(createEntry));
    olderButton.hidden = !hasMore;
  };
  const olderButton = createButton(
    "button.link",
    "Older versions",
    reportErrors("History cannot be shown", loadVersions),
  );

  await loadVersions();
  const dialog = openDialog(
    "dialog.wide",
    `History of ${context.file}`,
    createElement("div.history", {}, list, detail),
    createElement(
      "p.actions",
      {},
      restoreButton,
      createButton("button", "Close", () => dialog.close()),
      olderButton,
    ),
  );
}
