// The download buttons, and the printing instructions beneath the preview.

import { createButton, createElement, renderIfChanged } from "./dom.js";
import { createIcon } from "./icons.js";

const PART_SUFFIX = /-(fronts|backs|cover|guide|cover-fronts|cover-backs)\.pdf$/;
const PART_LABEL = /^The (backs|cover)\.$/; // the download's button says as much
const ARCHIVE = "archive";
const CREASE_LEGEND = "The red lines are not printed. Fold on a dashed one, and cut on a solid one.";

function formatDownloadLabel(name, index, count) {
  const part = count > 1 && name.match(PART_SUFFIX)?.[1].replace("-", " ");
  return part ? `Download the ${part}` : index ? `Download ${name}` : "Download PDF";
}

export class OutputBar {
  buttons = createElement("div.downloads");
  instructions = createElement("div.instructions");

  /** `onDownload` receives a function that picks the requested file from a build's files. */
  constructor(onDownload) {
    this.onDownload = onDownload;
  }

  /** Offer each PDF among `files`, and the archive of other files if `hasExports`. */
  showButtons(files, hasExports) {
    const names = files.map(({ name }) => name).filter((name) => name.endsWith(".pdf"));
    const labels = names.map((name, index) => formatDownloadLabel(name, index, names.length));
    const download = (pickFile) => () => this.onDownload(pickFile);
    renderIfChanged(this.buttons, [labels, hasExports], () => [
      labels.map((label, index) =>
        createButton(
          "button.primary",
          label,
          download((built) => built[index]),
          { name: label },
        ),
      ),
      hasExports &&
        createButton(
          "button",
          "Download the other files",
          download((built) => built.at(-1)),
          { name: ARCHIVE },
        ),
    ]);
  }

  /** Show how to print `files`, with the icon of `fold`. */
  showInstructions(files, fold) {
    const lines = [...new Set(files.map(({ instructions }) => instructions))].filter((it) => !PART_LABEL.test(it));
    const notes = [
      ...new Set(files.flatMap((file) => file.notes)),
      files[0]?.pages[0]?.creases.length > 0 && CREASE_LEGEND,
    ];
    this.showMessage(lines, notes.filter(Boolean), fold);
  }

  /** Show `lines` and smaller `notes` in place of instructions. */
  showMessage(lines, notes = [], fold = "") {
    renderIfChanged(
      this.instructions,
      [lines, notes, fold],
      () =>
        lines.length > 0 && [
          fold && createIcon(fold),
          createElement(
            "div",
            {},
            lines.map((line) => createElement("p", {}, line)),
            createElement("p.help", {}, notes.join(" · ").replaceAll(": · ", ": ")),
          ),
        ],
    );
  }
}
