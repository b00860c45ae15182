// The dialog that starts a record, a book, a chapter, a deck or a game.

import { getDiagnostics, postJson } from "./api.js";
import { formatDiagnostics } from "./diagnostics.js";
import {
  createButton,
  createCheckbox,
  createElement,
  createField,
  openDialog,
  preventReentry,
  setChildren,
} from "./dom.js";
import { formatHash } from "./values.js";

function openNewSourceDialog(heading, target) {
  const titleInput = createElement("input", { type: "text", autofocus: true });
  const errorText = createElement("p.error", { role: "alert" });
  let withExample = false;
  const createSource = preventReentry(async () => {
    if (!dialog.open) return;
    try {
      const reply = await postJson("create", { target, title: titleInput.value, withExample });
      dialog.close();
      location.hash = formatHash({ ...reply.target, edit: reply.file });
    } catch (error) {
      setChildren(errorText, formatDiagnostics(getDiagnostics(error)));
    }
  });
  const onsubmit = (event) => {
    event.preventDefault();
    createSource();
  };
  const form = createElement(
    "form",
    { onsubmit },
    createField("What is it called?", titleInput, "This names its file, too."),
    target.kind === "record" &&
      createCheckbox("Begin with an example to write over", false, (isChecked) => (withExample = isChecked)),
    errorText,
    createElement(
      "p.actions",
      {},
      createElement("button.primary", {}, "Begin"),
      createButton("button", "Cancel", () => dialog.close()),
    ),
  );
  const dialog = openDialog("dialog", heading, form);
}

/** Return a button that creates a new `noun`, which is a source for `target`. */
export const createNewSourceButton = (selector, noun, target) =>
  createButton(selector, `New ${noun}`, () => openNewSourceDialog(`New ${noun}`, target));

/** Return a button that creates a record for the document `name` of `game`. */
export const createNewRecordButton = (selector, game, name) =>
  createNewSourceButton(selector, name, { kind: "record", game, document: name });
