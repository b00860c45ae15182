// Guides the user through printing the test sheet and saving its readings.

import { getDiagnostics, postJson } from "../api.js";
import { formatDiagnostics } from "../diagnostics.js";
import { createButton, createElement, setChildren } from "../dom.js";
import { createControl } from "../option-controls.js";

const createStep = (title, ...children) => createElement("section.group", {}, createElement("h2", {}, title), children);

export class CalibrationGuide {
  optionNames = [];
  #readings = {};
  #fields = createElement("div");
  #status = createElement("p", { role: "status" });

  constructor({ store }) {
    const save = () => this.#updateProfile({ readings: { ...this.#readings, paper: store.values.paper } });
    this.deleteButton = createButton("button.link", "Forget this printer", () => this.#updateProfile({ delete: true }));
    this.closingElement = createElement(
      "div",
      {},
      createStep(
        "Print the test sheet",
        createElement(
          "p",
          {},
          "Choose your paper, then Download PDF. Print it on both sides at actual size (100%), as you usually would.",
        ),
      ),
      createStep(
        "Enter its readings",
        createElement("p.help", {}, "The sheet shows how to take each one."),
        this.#fields,
      ),
      createStep(
        "Save",
        this.#status,
        createElement("p.actions", {}, createButton("button.primary", "Save the readings", save), this.deleteButton),
      ),
    );
    this.#updateProfile({});
  }

  async #updateProfile(request) {
    try {
      const { summary, controls } = await postJson("profile", request);
      const createReading = (control) => createControl(control, "", (value) => (this.#readings[control.name] = value));
      if (!this.#fields.hasChildNodes())
        setChildren(this.#fields, controls.filter(({ name }) => name !== "paper").map(createReading));
      this.#status.className = "";
      this.deleteButton.hidden = !summary;
      setChildren(
        this.#status,
        summary ? `Saved: ${summary}. Folded sheets and cards are corrected for it.` : "No printer is saved.",
      );
    } catch (error) {
      this.#status.className = "error";
      setChildren(this.#status, formatDiagnostics(getDiagnostics(error)));
    }
  }
}
