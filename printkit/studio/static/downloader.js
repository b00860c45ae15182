// Builds a target for printing, from its saved files and its options alone, and downloads or checks the result.

import { getDiagnostics, postJob } from "./api.js";
import { createDiagnosticList, reportErrors, showMessage } from "./diagnostics.js";
import { createElement } from "./dom.js";
import { showCheckResult } from "./tools/pdf-check.js";

export class Downloader {
  /** Build `target` with the options in `store`, as the view `viewId`. `callbacks` connect it to the editor view. */
  constructor(viewId, target, store, callbacks) {
    Object.assign(this, { viewId, target, store, callbacks });
  }

  async #buildTarget(target) {
    const { setBusy, getEditedFile } = this.callbacks;
    const request = { view: this.viewId, mode: "download", target, options: this.store.values, file: getEditedFile() };
    setBusy(true);
    const reply = await postJob("build", request).catch((error) => ({ diagnostics: getDiagnostics(error) }));
    setBusy(false);
    return { files: [], fillRatios: {}, ...reply };
  }

  #saveFile({ digest, name }) {
    createElement("a", { href: `download/${this.viewId}/${digest}`, download: name }).click();
  }

  /** Download the one of the built files that `pickFile` returns. */
  async downloadFile(pickFile) {
    if (!(await this.callbacks.ensureSaved())) return;
    const { files, diagnostics, fillRatios } = await this.#buildTarget(this.target);
    if (!files.length) {
      await this.callbacks.onFailure(diagnostics, fillRatios);
      return;
    }
    this.callbacks.onSuccess(files);
    if (pickFile(files)) this.#saveFile(pickFile(files));
  }

  /** Download an archive of everything in the target's game. */
  async downloadPack() {
    if (!(await this.callbacks.ensureSaved())) return;
    const { files, diagnostics } = await this.#buildTarget({ kind: "pack", game: this.target.game });
    if (files.length) this.#saveFile(files[0]);
    else showMessage("The game cannot be made yet", createDiagnosticList(diagnostics));
  }

  checkOutput = reportErrors("This cannot be checked", async () => {
    if (await this.callbacks.ensureSaved()) await showCheckResult(this.target, this.store.values);
  });
}
