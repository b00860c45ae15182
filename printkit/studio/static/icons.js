// Icons for papers, editions and folds, in a 48 × 48 view box. Each is a list of paths, back to front.

import { createSvgElement } from "./dom.js";

const PAGE = "M11 5h26v38H11z";
const LINES = "M16 22h16M16 26.5h16M16 31h16M16 35.5h10";
const BOOK = [
  ["M12 11 35 4v30l-23 7z", "shaded"],
  ["M12 11 38 8v30l-26 3z"],
  ["M12 11l25 3v30l-25-3z"],
  ["M12 16v5M12 31v5", "thick"],
];
const createCreasedSheet = (creases) => [["M4 10h40v28H4z"], [creases, "dashed"]];

const ICON_PATHS = {
  home: [[PAGE], ["M16 11h16v6H16z", "accent"], [LINES, "unfilled"]],
  "ink-saver": [[PAGE], ["M16 11h16v6H16z"], [LINES, "unfilled"]],
  screen: [
    ["M5 8h38v26H5z", "shaded"],
    ["M14 13h20v4H14z", "accent"],
    ["M14 22h20M14 27h14M24 34v7M16 41h16", "unfilled"],
  ],
  "large-print": [[PAGE], ["M17 30l7-18 7 18M19.5 24h9M16 36h16", "thick"]],
  press: [
    ["M10 6h28v36H10z", "shaded"],
    ["M13 9h22v30H13z"],
    ["M17 14h14v5H17z", "accent"],
    ["M13 1v4M35 1v4M13 43v4M35 43v4M4 9h5M39 9h5M4 39h5M39 39h5M17 25h14M17 30h14", "unfilled"],
  ],
  none: [["M16 4h24v34H16z", "shaded"], ["M9 10h24v34H9z"], ["M14 19h14M14 24h14M14 29h14M14 34h9", "unfilled"]],
  saddle: BOOK,
  signatures: [
    ["M6 31h26l11-9v7l-11 9H6c-3 0-3-7 0-7z", "shaded"],
    ["M6 24h26l11-9v7l-11 9H6c-3 0-3-7 0-7z"],
    ["M6 17h26l11-9v7l-11 9H6c-3 0-3-7 0-7z", "shaded"],
    ["M6 17 17 8h26l-11 9z"],
  ],
  stack: [
    ["M6 25h25l12-13v12L31 37H6z", "shaded"],
    ["M6 25 18 12h25L31 25z"],
    ["M6 29h25l12-13M6 33h25l12-13", "unfilled"],
    ["M6 25v12", "thick"],
  ],
  quarto: [["M10 5h28v38H10z"], ["M24 5v38M10 24h28", "dashed"]],
  octavo: createCreasedSheet("M14 10v28M24 10v28M34 10v28M4 24h40"),
  zine: [...createCreasedSheet("M14 10v28M24 10v28M34 10v28M4 24h10M34 24h10"), ["M14 24h20", "thick"]],
  roll: [["M17 7h24v27H17z"], ["M17 7 5 16v27l12-9z", "shaded"], ["M41 7l-15 8v27l15-8z", "shaded"]],
  accordion: [
    ["M4 14l10-6v27l-10 6z"],
    ["M14 8l10 6v27l-10-6z", "shaded"],
    ["M24 14l10-6v27l-10 6z"],
    ["M34 8l10 6v27l-10-6z", "shaded"],
  ],
  nup: [["M4 10h40v28H4z"], ["M8 14h14v20H8zM26 14h14v20H26z", "shaded"]],
  repeat: [
    ["M10 5h28v38H10z"],
    ["M14 9h20v11H14zM14 28h20v11H14z", "shaded"],
    ["M24 9v11M24 28v11", "dashed"],
    ["M7 24h34", "thick"],
  ],
  tile: [
    ["M5 8h18v15H5zM25 8h18v15H25zM5 25h18v15H5zM25 25h18v15H25z"],
    ["M13 24a11 11 0 0 0 22 0 11 11 0 0 0-22 0", "thick"],
  ],
};

function createIconFromPaths(paths) {
  return createSvgElement(
    "svg",
    { viewBox: "0 0 48 48", class: "icon", "aria-hidden": "true" },
    paths.map(([d, className]) => createSvgElement("path", { d, class: className })),
  );
}

export const createIcon = (name) => createIconFromPaths(ICON_PATHS[name] ?? [[PAGE]]);

/** Return the icon for a paper of `size` points. All papers share one scale. */
export function createPaperIcon(size) {
  const [width, height] = size.map((points) => points / 28);
  return createIconFromPaths([[`M${24 - width / 2} 46v${-height}h${width}v${height}z`]]);
}
