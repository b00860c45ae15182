// One target being worked on. It connects the editor and the controls to the preview.

import { tryPostJson } from "./api.js";
import { isError } from "./diagnostics.js";
import { createButton, createElement, renderIfChanged } from "./dom.js";
import { Downloader } from "./downloader.js";
import { FilePanel } from "./editing/file-panel.js";
import { OptionControls } from "./option-controls.js";
import { OptionStore } from "./option-store.js";
import { OutputBar } from "./output-bar.js";
import { PreviewBuilder } from "./preview-builder.js";
import { ProgressIndicator } from "./progress.js";
import { SidePanel } from "./side-panel.js";
import { createDocumentLinks, createOfferLinks } from "./source-links.js";
import { Stage } from "./stage.js";
import { BookDesign } from "./tools/book-design.js";
import { CalibrationGuide } from "./tools/calibration.js";
import { DeckTools } from "./tools/deck-tools.js";
import { PdfCheck } from "./tools/pdf-check.js";
import { TableRoller, createSeed } from "./tools/table-roller.js";
import { coalesceCalls, formatHash, getBaseName, isEqual } from "./values.js";

const VIEW_ID = crypto.randomUUID();
const TOOL_CLASSES = {
  book: BookDesign,
  cards: DeckTools,
  tables: TableRoller,
  calibration: CalibrationGuide,
  impose: PdfCheck,
};
const KIND_TITLES = { tables: "random tables", box: "box", calibration: "printer calibration" };

function getDefaultOptions({ kind }, paper) {
  const byKind = { impose: { fold: "saddle" }, tables: { count: "6" }, box: { cards: "54" } };
  // With a fixed seed, the download has the same random results as the preview.
  return { paper, edition: "home", fold: "", seed: createSeed(), ...byKind[kind] };
}

export class EditorView {
  #title = createElement("h1");
  #documentLinks = createElement("div");
  #offerLinks = createElement("div");
  #printActions = createElement("p.actions");
  #filePanel = null;
  #controlList = [];
  #isDownloadRefused = false;
  #isClosed = false;
  #foldProbeKey;
  #pageFormat;

  /** Show `source`, the server's description of a target in `workspace`, editing `file` if it is given. */
  constructor(workspace, source, file) {
    const { target, editableFiles } = source;
    Object.assign(this, { workspace, source, target });
    const defaults = getDefaultOptions(target, workspace.defaultPaper);
    this.store = new OptionStore(workspace.directory, target, defaults, (names) => this.#handleOptionChange(names));
    this.refreshControls = coalesceCalls(() => this.#fetchControls());
    this.downloader = this.#createDownloader();
    this.tool = this.#createTool();
    this.deck = this.tool instanceof DeckTools ? this.tool : undefined;
    this.controls = new OptionControls(workspace, target, this.store, [
      ...(this.tool?.optionNames ?? []),
      ...(source.game?.documents.find(({ name }) => name === target.document)?.canDeal ? [] : ["deal"]),
    ]);
    this.output = new OutputBar((pickFile) => this.downloader.downloadFile(pickFile));
    this.panel = this.#createSidePanel();
    this.stage = this.#createStage();
    this.builder = this.#createBuilder();
    const wordmark = createElement("a.wordmark", { href: "#", title: "All games and files" }, "printkit");
    const header = createElement("header.app-header", {}, wordmark, this.#title, this.output.buttons);
    this.element = createElement(
      "div.editor-view",
      { "data-kind": target.kind },
      header,
      this.panel.element,
      this.stage.element,
    );
    const isWritten = file || (target.file && target.kind !== "tables");
    this.panel.selectTab(isWritten ? undefined : "Print");
    if (editableFiles.length) this.#openFile(editableFiles.includes(file) ? file : editableFiles[0]);
    this.#renderSource();
    this.#loadContent(Boolean(file));
  }

  async #loadContent(shouldFocus) {
    const indicator = new ProgressIndicator(0);
    try {
      await Promise.all([this.refreshControls(), this.#filePanel?.sync.save()]);
      if (shouldFocus) this.#filePanel?.focusText();
      await this.builder.rebuild();
    } finally {
      indicator.dispose();
    }
    await this.#findUnsavedFile();
  }

  get hasUnsentEdits() {
    return this.builder.hasUnsentEdits;
  }

  async close() {
    this.#isClosed = true;
    this.builder.close();
    if (this.hasUnsentEdits) await this.#filePanel.sync.save();
  }

  handleVisibilityChange() {
    if (document.hidden) this.builder.watcher.stop();
    else this.#handleExternalChange();
  }

  #createTool() {
    const Tool = TOOL_CLASSES[this.target.kind];
    const callbacks = {
      onSave: () => this.#handleExternalChange(),
      onCoverChange: () => this.stage.preview.element.scrollTo(0, 0),
      onSelect: () => this.builder.view === "card" && this.builder.rebuild(),
      getEditor: () => this.#filePanel && (this.#filePanel.editor ?? {}),
    };
    return Tool && new Tool({ workspace: this.workspace, target: this.target, store: this.store, ...callbacks });
  }

  #createSidePanel() {
    const { tool, source } = this;
    const hasEditor = source.editableFiles.length > 0;
    const print = [
      this.#documentLinks,
      tool?.printElement,
      this.controls.element,
      tool?.closingElement,
      this.#printActions,
      this.#offerLinks,
    ];
    const tabs = {
      ...(tool?.writeElement ? { Cards: tool.writeElement } : hasEditor && { Write: [] }),
      ...(tool?.designElement && { Design: tool.designElement }),
      Print: print,
    };
    const onFileChange = async (file) => {
      await this.#switchFile(file);
      this.#filePanel.focusText();
    };
    return new SidePanel(tabs, { hasEditor, onFileChange, onTabChange: () => this.#handleTabChange() });
  }

  #createStage() {
    return new Stage(VIEW_ID, {
      overlay: this.deck?.cutEditor.element,
      footer: this.output.instructions,
      onViewChange: (view) => this.builder.selectView(view),
      getRevealAction: (location) => this.#getRevealAction(location),
      getOptionLinks: (diagnostic) => this.#createOptionLinks(diagnostic),
      onImageError: () => this.builder.recoverImages(),
    });
  }

  #createBuilder() {
    const { target, store, stage, deck } = this;
    const onResult = (result, view) => {
      this.tool?.showBuild?.(result);
      this.#showDiagnostics(result.diagnostics, result.fillRatios, !result.files.length);
      this.#showOutput(result, view);
    };
    return new PreviewBuilder(
      { viewId: VIEW_ID, target, store, stage, deck },
      {
        getFilePanel: () => this.#filePanel,
        getSelectedTab: () => this.panel.selectedTab,
        onResult,
        onFinish: () => this.#updateVisibleTab(),
        onExternalChange: () => this.#handleExternalChange(),
      },
    );
  }

  #openFile(file) {
    const { workspace, target, store, deck } = this;
    const context = { directory: workspace.directory, target, file, deck, getEncoding: () => store.values.encoding };
    const onCopy = (copy) =>
      (location.hash = formatHash(target.file === file ? { ...target, file: copy } : { file: copy }));
    this.#filePanel = new FilePanel(context, { onChange: () => this.builder.refresh(), onCopy });
    for (const type of ["focusin", "click"]) {
      this.#filePanel.element.addEventListener(type, () => this.builder.followCaret());
    }
    this.panel.showFilePanel(this.#filePanel);
    this.panel.showFileList(this.source, file);
  }

  async #switchFile(file) {
    if (file === this.#filePanel.file) return;
    await this.#filePanel.sync.save();
    this.#openFile(file);
    history.replaceState(null, "", formatHash({ ...this.target, edit: file }));
    await this.#filePanel.sync.save();
    this.builder.rebuild();
  }

  #renderSource() {
    const { source, target, store } = this;
    const gameName = source.game?.name;
    const documentTitle = source.game?.documents.find(({ name }) => name === target.document)?.title;
    const name =
      getBaseName(target.file === "." ? this.workspace.directory : target.file) ||
      KIND_TITLES[target.kind] ||
      documentTitle;
    renderIfChanged(this.#title, [gameName, name], () => [
      gameName && createElement("span", {}, gameName),
      createElement(target.file ? "b" : "b.small-caps", {}, name),
    ]);
    document.title = [name, gameName, "printkit studio"].filter(Boolean).join(" · ");
    renderIfChanged(this.#documentLinks, source.game, () => createDocumentLinks(source, store));
    renderIfChanged(this.#offerLinks, source.offers, () => createOfferLinks(source));
    if (this.#filePanel) this.panel.showFileList(source, this.#filePanel.file);
  }

  async #handleExternalChange() {
    const refreshing = this.builder.refresh();
    const source = await tryPostJson("open", { target: this.target });
    if (source.target && !this.#isClosed) {
      this.source = source;
      this.#renderSource();
    }
    await refreshing;
    await this.#findUnsavedFile();
  }

  /** Mark, and return the first of, the source's other files whose edits await a decision. */
  async #findUnsavedFile() {
    if (this.source.editableFiles.length < 2) return undefined;
    const request = { ...this.#filePanel.sync.getContext(), files: this.source.editableFiles };
    const { files = [] } = await tryPostJson("file/unsaved", request);
    this.panel.unsavedFiles = files;
    this.panel.showFileList(this.source, this.#filePanel.file);
    return files[0];
  }

  #handleOptionChange(names) {
    const { values } = this.store;
    if (names.includes("edition") && values.edition === "large-print" && values.fold && this.builder.isBound) {
      this.store.update({ fold: "" });
      return;
    }
    this.builder.followOptions(names);
    this.refreshControls();
    this.builder.refresh();
  }

  #handleTabChange() {
    if (this.deck) this.builder.selectView(undefined);
    else this.#updateVisibleTab();
  }

  async #fetchControls() {
    const { controls } = await tryPostJson("controls", { target: this.target, options: this.store.values });
    if (!controls) return;
    this.controls.showControls((this.#controlList = controls));
    const { shop, edition } = this.store.values;
    const [canCheck, isGame] = [
      this.controls.hasOption("shop") && Boolean(shop || edition === "press"),
      !this.target.file && this.source.game,
    ];
    renderIfChanged(this.#printActions, [canCheck], () => [
      canCheck && createButton("button", "Check it for the shop", () => this.downloader.checkOutput()),
      isGame &&
        this.target.kind !== "tables" &&
        createButton("button.link", "Download the whole game", () => this.downloader.downloadPack()),
    ]);
  }

  #showOutput({ files, hasOtherFiles }, view) {
    const fold = this.controls.hasOption("fold") ? this.store.values.fold : "";
    const isPartial = view === "card" || (this.builder.isBound && fold && view !== "sheets");
    if (!files.length) {
      this.output.showMessage([]);
      return;
    }
    this.output.showButtons(isPartial ? files.slice(0, 1) : files, this.controls.hasExports || hasOtherFiles);
    const purpose = view === "card" ? "cutting" : `the ${fold} fold`;
    if (isPartial) this.output.showMessage([`The download is arranged for ${purpose}. Choose Sheets to see it.`]);
    else this.output.showInstructions(files, view === "sheets" && this.target.kind !== "cards" && fold);
  }

  #showDiagnostics(diagnostics, fillRatios, hasFailed) {
    this.#isDownloadRefused &&= diagnostics.some(isError); // its reason stays visible until it is fixed
    const own = diagnostics.filter(({ file }) => file === this.#filePanel?.file);
    const unattached = this.#filePanel?.editor?.showDiagnostics(own, fillRatios) ?? own;
    const isStale = hasFailed && !this.#isDownloadRefused && this.builder.files.length > 0;
    const failure =
      (this.#isDownloadRefused && "Fix this before you print") ||
      (isStale && "This is the last good preview") ||
      (hasFailed && "This cannot be made yet");
    const isListed = (diagnostic) =>
      !own.includes(diagnostic) || unattached.includes(diagnostic) || (failure && isError(diagnostic));
    this.stage.setStale(isStale);
    this.stage.diagnostics.update(diagnostics.filter(isListed), failure || "");
    this.controls.revealOptions(diagnostics.filter(isError).flatMap(({ options }) => options ?? []));
  }

  /** Do the work that only the selected tab needs. */
  async #updateVisibleTab() {
    if (this.panel.selectedTab === "Design") this.tool.showDesign(this.#controlList);
    if (this.panel.selectedTab !== "Print" || !(this.builder.isBound || this.target.kind === "impose")) return;
    const { paper, edition, shop, theme, pages, password, true_size, layout_size, sample } = this.store.values;
    const [unimposed] = this.builder.files.filter(({ isImposed }) => !isImposed);
    if (unimposed) this.#pageFormat = [unimposed.pages.length, unimposed.pages[0].size];
    const key = [paper, edition, shop, theme, pages, password, true_size, layout_size, sample, this.#pageFormat];
    if (isEqual(key, this.#foldProbeKey)) return;
    this.#foldProbeKey = key;
    const request = { view: VIEW_ID, target: this.target, options: this.store.values };
    const { reasons = {} } = await tryPostJson("folds", request);
    if (key === this.#foldProbeKey) this.controls.showUnusableFolds(reasons);
  }

  /** Return a link to each control that `diagnostic` refers to, since it may be in another tab or under "More". */
  #createOptionLinks({ options = [] }) {
    const focusOption = (name) => {
      this.panel.selectTab("Print");
      this.controls.focusOption(name);
    };
    return this.controls
      .listShownControls(options)
      .map(({ name, label }) => createButton("button.link", `Go to “${label}”`, () => focusOption(name)));
  }

  #getRevealAction(location) {
    if (!this.source.editableFiles.includes(location.file)) return null;
    return async () => {
      await this.#switchFile(location.file);
      this.panel.selectTab();
      this.#filePanel.editor?.revealLocation(location);
    };
  }

  /** Return whether the file holds what was typed. If it does not, draw attention to the reason. */
  async #ensureSaved() {
    await this.#filePanel?.sync.save();
    const unsavedFile = this.#filePanel?.isBlocked === false && (await this.#findUnsavedFile());
    if (unsavedFile) await this.#switchFile(unsavedFile);
    if (!this.#filePanel?.isBlocked) return true;
    this.output.showMessage(["Your changes are not saved yet. Settle that first, so that the PDF has them."]);
    this.#filePanel.conflicts.element.querySelector("button")?.focus();
    return false;
  }

  async #refuseDownload(diagnostics, fillRatios) {
    await this.builder.rebuild(); // a preview that finished later would replace these diagnostics
    this.#isDownloadRefused = true;
    this.#showDiagnostics(diagnostics, fillRatios, true);
    await this.#getRevealAction(diagnostics.find(isError) ?? {})?.();
  }

  #createDownloader() {
    return new Downloader(`${VIEW_ID}-download`, this.target, this.store, {
      ensureSaved: () => this.#ensureSaved(),
      setBusy: (isBusy) => this.stage.setBusy(isBusy),
      getEditedFile: () => this.#filePanel?.file,
      onFailure: (diagnostics, fillRatios) => this.#refuseDownload(diagnostics, fillRatios),
      onSuccess: (files) => {
        this.output.showButtons(files, files.at(-1).name.endsWith(".zip"));
        this.output.showInstructions(
          files,
          this.builder.isBound || this.target.kind === "impose" ? this.store.values.fold : "",
        );
      },
    });
  }
}
