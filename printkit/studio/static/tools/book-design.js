// Chooses a book's theme and cover from pictures, and saves them in its settings.

import { postJson, tryPostJson } from "../api.js";
import { reportErrors } from "../diagnostics.js";
import { createElement, renderIfChanged } from "../dom.js";
import { createImageChooser } from "../image-chooser.js";
import { formatLabel, getBaseName } from "../values.js";
import { createGallery, createThumbnail } from "./gallery.js";

export class BookDesign {
  optionNames = ["theme"];
  designElement = createElement("div");

  /** `onSave` is called after a setting is written to the book, and `onCoverChange` when a cover is chosen. */
  constructor({ target, store, onSave, onCoverChange }) {
    Object.assign(this, { target, store, onSave, onCoverChange });
  }

  /** Show the book's present design. `controls` lists the themes. */
  async showDesign(controls) {
    const book = await tryPostJson("book", { target: this.target });
    if (!book.settings) return;
    const themes = controls.find(({ name }) => name === "theme").choices;
    const theme = book.isEditable ? book.settings.theme : this.store.values.theme;
    renderIfChanged(this.designElement, [book, themes, theme], () => [
      createGallery(
        "Theme",
        themes.map((value) => ({ value, label: formatLabel(value), image: createThumbnail({ theme: value }) })),
        theme || "victorian",
        (value) => (book.isEditable ? this.#saveSettings(book, { theme: value }) : this.store.update({ theme: value })),
      ),
      book.isEditable && this.#createCoverGallery(book),
    ]);
  }

  #createCoverGallery(book) {
    const images = book.images.map(({ name, file }) => ({
      value: name,
      label: getBaseName(name),
      image: createThumbnail({ file }),
    }));
    const setCover = (cover) => {
      this.onCoverChange();
      return this.#saveSettings(book, { cover });
    };
    return [
      createGallery("Cover", [{ value: "", label: "No picture" }, ...images], book.settings.cover ?? "", setCover),
      createElement("p.actions", {}, createImageChooser("Add a picture", book.settingsFile, setCover)),
    ];
  }

  #saveSettings = reportErrors("This could not be saved", async ({ settingsFile }, settings) => {
    await postJson("file/settings", { file: settingsFile, settings });
    this.onSave();
  });
}
