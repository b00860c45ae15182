// Routing. The URL fragment says what is open, so reloading, Back and a second tab all work.

import { getDiagnostics, postJson } from "./api.js";
import { createDiagnosticList } from "./diagnostics.js";
import { createElement, setChildren } from "./dom.js";
import { listenForDrops } from "./drop.js";
import { sendStoredEdits } from "./editing/file-sync.js";
import { EditorView } from "./editor-view.js";
import { HomeView } from "./home.js";
import { formatHash } from "./values.js";

// A long manuscript would be laid out twice if its font came later.
const editorFont = document.fonts.load("1em Mono").catch(() => {});
let workspace;
let currentView;
let navigationCount = 0;

function showView(view) {
  currentView?.close?.();
  currentView = view;
  setChildren(document.getElementById("view"), view.element);
}

function showError(error) {
  const link = createElement("a", { href: "#", onclick: () => location.hash || navigate() }, "All games and files");
  const heading = createElement("h2", {}, "This cannot be opened");
  const section = createElement(
    "section",
    { role: "alert" },
    heading,
    createDiagnosticList(getDiagnostics(error)),
    link,
  );
  showView({ element: createElement("main.home", {}, section) });
}

async function navigate() {
  const { edit, ...target } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const [navigationId, isHome] = [++navigationCount, !Object.keys(target).length];
  await currentView?.close?.();
  try {
    if (isHome || !workspace) workspace = await postJson("workspace");
    await sendStoredEdits(workspace.directory);
    if (isHome && navigationId === 1 && workspace.initialFile) {
      location.replace(formatHash({ file: workspace.initialFile }));
      return;
    }
    await editorFont;
    const source = !isHome && (await postJson("open", { target }));
    if (navigationId === navigationCount) {
      showView(source ? new EditorView(workspace, source, edit) : new HomeView(workspace));
    }
  } catch (error) {
    showError(error);
  }
}

addEventListener("hashchange", navigate);
addEventListener("beforeunload", (event) => currentView?.hasUnsentEdits && event.preventDefault());
document.addEventListener("visibilitychange", () => currentView?.handleVisibilityChange?.());
listenForDrops(() => workspace);
navigate();
