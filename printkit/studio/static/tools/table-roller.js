// Chooses a random table and its settings, and lists the results.

import { createCheckbox, createElement, createField, createSelect, renderIfChanged, setChildren } from "../dom.js";
import { capitalize, formatLabel } from "../values.js";

export const createSeed = () => String(Math.floor(Math.random() * 1e6));

export class TableRoller {
  optionNames = ["count", "seed", "settings"];
  #settings = createElement("div.cells");
  #rows = createElement("table.table-rows");
  #results = createElement("ol.results", { "aria-live": "polite", "aria-label": "Results" });

  constructor({ store }) {
    this.store = store;
    const createInput = (name, attributes) =>
      createElement("input", {
        name,
        value: store.values[name],
        onchange: ({ target }) => store.update({ [name]: target.value }),
        ...attributes,
      });
    const seedInput = createInput("seed", {
      type: "text",
      inputmode: "numeric",
      title: "The same seed gives the same results.",
    });
    const onclick = () => store.update({ seed: (seedInput.value = createSeed()) });
    const controls = createElement(
      "div.cells",
      {},
      createField("Results", createInput("count", { type: "number", min: 1 })),
      createField("Seed", seedInput),
      createElement("button.primary", { type: "button", onclick }, "Roll again"),
    );
    const odds = createElement("details.group", {}, createElement("summary", {}, "The table and its odds"), this.#rows);
    this.printElement = createElement("div", {}, this.#settings, controls, this.#results, odds);
  }

  /** Show the `tables` and `results` of a build. */
  showBuild({ tables, results }) {
    if (!tables) return;
    const onchange = ({ target }) => this.store.update({ table: target.value });
    renderIfChanged(this.#settings, tables, () => [
      createElement(
        "div.multiline",
        {},
        createField("Table", createSelect(tables.titles, tables.name, { name: "table", onchange })),
      ),
      tables.settings.map((setting) => this.#createSetting(setting)),
    ]);
    const createSpan = ([text, styles]) => createElement(["span", ...styles].join("."), {}, text);
    const createRow = ([range, spans, odds]) =>
      createElement(
        "tr",
        {},
        [range, spans.map(createSpan), odds].map((cell) => createElement("td", {}, cell)),
      );
    setChildren(this.#rows, tables.rows.map(createRow));
    setChildren(
      this.#results,
      results?.map((spans) => createElement("li", {}, spans.map(createSpan))),
    );
  }

  #createSetting({ name, choices, value }) {
    const setValue = (choice) => this.store.update({ settings: { ...this.store.values.settings, [name]: choice } });
    if (choices.join() === "no,yes") {
      return createCheckbox(formatLabel(name), value === "yes", (isChecked) => setValue(isChecked ? "yes" : "no"), {
        name,
      });
    }
    const items = choices.map((choice) => [choice, capitalize(choice)]);
    return createField(
      formatLabel(name),
      createSelect(items, value, { name, onchange: ({ target }) => setValue(target.value) }),
    );
  }
}
