// The first page: ways to begin, the files in the directory, and the games.

import { createElement, createFileButton, setChildren } from "./dom.js";
import { offerFiles } from "./drop.js";
import { createNewRecordButton, createNewSourceButton } from "./new-source.js";
import { renderThumbnail } from "./page-image.js";
import { formatHash } from "./values.js";

const THUMBNAIL_WIDTH = 420;
const bundledThumbnails = new Map(); // a bundled game does not change

const createLink = (target, label) => createElement("a", { href: formatHash(target) }, label);

const createFileList = (files) =>
  files.length > 0 &&
  createElement(
    "ul.files",
    {},
    files.map((file) =>
      createElement(
        "li",
        {},
        createLink({ file: file.replace(/\/$/, "") }, file === "./" ? "This whole folder" : file),
      ),
    ),
  );

/** Return what the first game has samples of, which is what its fans write. */
function findMainRecord(games) {
  const game = games.find(({ documents }) => documents.some(({ isFillable }) => isFillable));
  const fillable = game?.documents.filter(({ isFillable }) => isFillable);
  return game && { game: game.key, name: (fillable.find(({ samples }) => samples.length) ?? fillable[0]).name };
}

export class HomeView {
  #thumbnails = [];
  #isClosed = false;

  constructor(workspace) {
    const { games, files, directory } = workspace;
    const mainRecord = findMainRecord(games);
    document.title = "printkit studio";
    this.element = createElement(
      "main.home",
      {},
      this.#createHeader(workspace, mainRecord),
      files.length > 0 && createElement("section", {}, createElement("h2", {}, "Your files"), createFileList(files)),
      games.map((game) => this.#createGameSection(game, mainRecord)),
      createElement("footer.help", {}, "Your work is saved in ", createElement("span.file-name", {}, directory)),
    );
    this.#renderThumbnails(workspace.defaultPaper);
  }

  close() {
    this.#isClosed = true;
  }

  #createHeader(workspace, mainRecord) {
    const openFiles = (files) =>
      offerFiles(
        workspace,
        files.map((file) => [file.name, file]),
      );
    return createElement(
      "header.home-header",
      {},
      createElement("h1", {}, "printkit ", createElement("i", {}, "studio")),
      createElement("p.introduction", {}, "Write on the left, and see the printed page on the right."),
      createElement(
        "p.actions",
        {},
        mainRecord && createNewRecordButton("button.primary", mainRecord.game, mainRecord.name),
        createNewSourceButton("button", "book", { kind: "book" }),
        createNewSourceButton("button", "deck", { kind: "cards" }),
        createNewSourceButton("button", "game", { kind: "pack" }),
      ),
      createElement("p.help", {}, "Or drop a manuscript, a spreadsheet, card images, a map or a PDF on this page."),
      createElement(
        "p.actions",
        {},
        createFileButton("button.link", "Choose files", { multiple: true }, openFiles),
        createLink({ kind: "box" }, "Make a box"),
        createLink({ kind: "calibration" }, "Calibrate my printer"),
      ),
    );
  }

  #createGameSection({ key: game, name, documents, hasTables }, mainRecord) {
    const createTile = (target, title) => {
      const frame = createElement("span.thumbnail");
      this.#thumbnails.push([target, frame]);
      return createElement("a.tile", { href: formatHash(target) }, frame, createElement("span.small-caps", {}, title));
    };
    const isMainRecord = (entry) => game === mainRecord?.game && entry.name === mainRecord.name;
    return createElement(
      "section",
      { "aria-label": name },
      createElement("h2", {}, name),
      game.startsWith("./") &&
        createElement("p.help.directory", {}, game === "./." ? "In this folder" : `In ${game.slice(2)}`),
      createElement(
        "div.tiles",
        {},
        documents.map((entry) => createTile({ kind: "document", game, document: entry.name }, entry.title)),
        hasTables && createTile({ kind: "tables", game }, "random tables"),
        !documents.length && createTile({ kind: "document", game }, "show the error"),
      ),
      createFileList(documents.flatMap(({ files }) => files)),
      createElement(
        "p.actions",
        {},
        documents
          .filter((entry) => entry.isFillable && !isMainRecord(entry))
          .map((entry) => createNewRecordButton("button.link", game, entry.name)),
      ),
    );
  }

  /** Render them one at a time, so that a click never waits for more than one. */
  async #renderThumbnails(paper) {
    for (const [target, frame] of this.#thumbnails) {
      if (this.#isClosed) return;
      const key = formatHash(target);
      const request = { view: "thumbnail", target, options: { paper, count: 12 } };
      const image = bundledThumbnails.get(key) ?? (await renderThumbnail(request, THUMBNAIL_WIDTH));
      if (image && !target.game.startsWith("./")) bundledThumbnails.set(key, image);
      setChildren(frame, image ?? createElement("span.help", {}, "This has an error."));
    }
  }
}
