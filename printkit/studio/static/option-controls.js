// Builds a control for each option that the server derives from the API.

import { createCheckbox, createElement, createField, createSelect, renderIfChanged, setChildren } from "./dom.js";
import { createIcon, createPaperIcon } from "./icons.js";
import { createImageChooser } from "./image-chooser.js";
import { formatLabel } from "./values.js";

const ILLUSTRATED_OPTIONS = ["paper", "edition", "fold"];
const IMAGE_OPTIONS = ["back", "art", "back_art"];
// However many options the API gains, only these are on the first screen. The rest are under "More".
const PRIMARY_OPTIONS = new Set([
  ...ILLUSTRATED_OPTIONS,
  ...["flip", "manual_duplex", "shop", "size", "squares", "grid", "back", "backs", "deal", "seed"],
  ...["sheets", "panels", "up", "copies", "layout_size"],
]);
const OTHER = "\0other";
const DESCRIPTIONS = {
  home: "In colour, for your own printer.",
  "ink-saver": "Black lines on white paper.",
  screen: "Tinted pages with links, for reading on a screen.",
  "large-print": "Large, plain type in one column. It is not folded.",
  press: "With bleed, for a print shop.",
  "": "Pages in reading order, as they are.",
  tile: "A large page across several sheets, at true size.",
};
const CHOICE_LABELS = { "": "None", nup: "N-up" };

const isSet = (value) =>
  typeof value === "object" ? Object.keys(value ?? {}).length > 0 : ![undefined, ""].includes(value);

function parsePairs(text, type) {
  const pairs = text.split("\n").map((line) => line.split(/=(.*)/).map((part) => part.trim()));
  const entries = pairs
    .filter(([key]) => key)
    .map(([key, value = ""]) => [key, type === "pair" ? value : [value].filter(Boolean)]);
  return Object.fromEntries(entries);
}

function createMenu({ name, label, help, choices, isOpen }, value, setValue) {
  const isOther = Boolean(value) && !choices.includes(value);
  const onInputChange = ({ target }) => setValue(target.value);
  const attributes = {
    type: "text",
    name: `${name}-other`,
    "aria-label": `Other ${label.toLowerCase()}`,
    hidden: !isOther,
  };
  const input = createElement("input", { ...attributes, value: isOther && value, onchange: onInputChange });
  const onchange = ({ target }) => {
    input.hidden = target.value !== OTHER;
    if (input.hidden) setValue(target.value);
    else input.focus();
  };
  const items = [
    ["", name === "shop" ? "None" : "Default"],
    ...choices.map((choice) => [choice, formatLabel(choice)]),
    ...(isOpen ? [[OTHER, "Other…"]] : []),
  ];
  const select = createSelect(items, isOther ? OTHER : (value ?? ""), { name, onchange });
  const field = createField(label, select, help);
  if (isOpen) select.after(input);
  return field;
}

/** Return the element for `control`, showing `value`. `setValue` receives each new value. */
export function createControl(control, value, setValue) {
  const { name, label, help, type, isList, choices, hasNegation, placeholder, minimum, maximum } = control;
  if (hasNegation) {
    const onchange = ({ target }) => setValue(target.value && target.value === "true");
    const items = [
      ["", "Default"],
      ["true", "Yes"],
      ["false", "No"],
    ];
    return createField(label, createSelect(items, String(value ?? ""), { name, onchange }), help);
  }
  if (type === "boolean") {
    const checkbox = createCheckbox(label, value, (isChecked) => setValue(isChecked || ""), { name });
    return createElement("div.field", {}, checkbox, createElement("p.help", {}, help));
  }
  if (type === "pair" || type === "pairs") {
    const text = Object.entries(value || {}).map(([key, item]) => `${key}=${item}`);
    const onchange = ({ target }) => setValue(parsePairs(target.value, type));
    return createField(label, createElement("textarea", { name, placeholder, onchange }, text.join("\n")), help);
  }
  if (choices.length && !isList) return createMenu(control, value, setValue);
  const isNumber = type === "integer" || type === "number";
  const input = createElement("input", {
    type: name === "password" ? "password" : isNumber ? "number" : "text",
    step: type === "number" && "any",
    min: minimum,
    max: maximum,
    name,
    value: isList ? (value || []).join("; ") : value,
    autocomplete: "off",
    onchange: () => setValue(isList ? input.value.split(/\s*;\s*/).filter(Boolean) : input.value),
  });
  return createField(label, input, isList ? help.replace("Repeatable.", "Separate several with semicolons.") : help);
}

export class OptionControls {
  #primary = createElement("div");
  #secondary = createElement("div");
  #summary = createElement("summary");
  #more = createElement("details.group.more", {}, this.#summary, this.#secondary);
  #controls = [];
  #unusableFolds = {};

  /** Edit the options in `store` for `target`. Those in `excludedNames` have a special control elsewhere. */
  constructor(workspace, target, store, excludedNames) {
    Object.assign(this, { workspace, target, store, excludedNames });
    this.element = createElement("div", {}, this.#primary, this.#more);
  }

  /** Whether the option `name` applies. */
  hasOption(name) {
    return this.#controls.some((control) => control.name === name);
  }

  /** Whether an option that adds files to the download is on. */
  get hasExports() {
    return this.#controls.some(({ name, type, isExport }) => isExport && type === "boolean" && this.store.values[name]);
  }

  /** Show `controls`, the server's list of those that apply. */
  showControls(controls) {
    this.#controls = controls;
    const { values } = this.store;
    const visible = controls.filter(({ name }) => !this.excludedNames.includes(name));
    const isPrimary = ({ name, isAdvanced }) =>
      !isAdvanced && (PRIMARY_OPTIONS.has(name) || ["box", "standees"].includes(this.target.kind));
    const getRank = ({ name }) => (name === "paper" ? 0 : ILLUSTRATED_OPTIONS.includes(name) ? 1 : 2);
    const secondary = visible.filter((control) => !isPrimary(control));
    this.#renderSection(
      this.#primary,
      visible.filter(isPrimary).toSorted((one, other) => getRank(one) - getRank(other)),
    );
    this.#renderSection(this.#secondary, secondary);
    // A value must never apply unseen.
    const setCount = secondary.filter(({ name }) => isSet(values[name])).length;
    if (setCount && !this.#summary.hasChildNodes()) this.#more.open = true;
    setChildren(this.#summary, setCount ? `More (${setCount} set)` : "More");
    this.#more.hidden = !secondary.length;
    this.showUnusableFolds(this.#unusableFolds);
  }

  /** Keep the elements of controls that stay, so that one being typed in is not disturbed. */
  #renderSection(section, controls) {
    const slots = new Map([...section.children].map((slot) => [slot.dataset.option, slot]));
    for (const [name, slot] of slots) if (!controls.some((control) => control.name === name)) slot.remove();
    controls.forEach((control, index) => {
      const slot = slots.get(control.name) ?? createElement("div", { "data-option": control.name });
      if (section.children[index] !== slot) section.insertBefore(slot, section.children[index] ?? null);
      // A print shop implies its own edition.
      const isFixed = control.name === "edition" && this.hasOption("shop") && Boolean(this.store.values.shop);
      const value = isFixed ? "press" : this.store.values[control.name];
      const isEditing = slot.contains(document.activeElement) && slot.renderedState;
      if (isEditing) slot.renderedState = structuredClone([control, value]);
      renderIfChanged(slot, [control, value], () => this.#createControl(control, value));
      slot.firstChild.toggleAttribute("disabled", isFixed);
    });
  }

  /** Disable each fold in `reasons`, an object of explanations by name. */
  showUnusableFolds(reasons) {
    this.#unusableFolds = reasons;
    for (const input of this.element.querySelectorAll("input[type=radio][name=fold]")) {
      input.disabled = input.value in reasons && !input.checked;
      input.parentNode.title = reasons[input.value] ?? this.#describeChoice(input.value);
    }
  }

  /** Open "More" if it holds one of the controls called `names`. */
  revealOptions(names) {
    if ([...this.#secondary.children].some(({ dataset }) => names.includes(dataset.option))) this.#more.open = true;
  }

  /** Return those of the controls called `names` that are shown here. */
  listShownControls(names) {
    return this.#controls.filter(({ name }) => names.includes(name) && !this.excludedNames.includes(name));
  }

  /** Reveal and focus the control called `name`. */
  focusOption(name) {
    this.revealOptions([name]);
    const slot = this.element.querySelector(`[data-option="${name}"]`);
    (slot?.querySelector("input:checked") ?? slot?.querySelector("input, select, textarea"))?.focus();
  }

  #describeChoice(value) {
    return this.workspace.foldSummaries[value] ?? DESCRIPTIONS[value] ?? "";
  }

  #createControl(control, value) {
    const { name } = control;
    const setValue = (newValue) => this.store.update({ [name]: newValue });
    if (name === "paper") return this.#createPaperControl(control, value, setValue);
    if (name === "edition")
      return this.#createRadioGroup(
        control,
        control.choices,
        control.choices.includes(value) ? value : "home",
        setValue,
      );
    if (name === "fold" && control.choices.includes("saddle")) {
      return this.#createRadioGroup(
        control,
        this.target.kind === "impose" ? control.choices : ["", ...control.choices],
        value,
        setValue,
      );
    }
    if (name === "pack") {
      const games = [["", "None"], ...this.workspace.games.map((game) => [game.key, game.name])];
      const select = createSelect(games, value ?? "", { name, onchange: ({ target }) => setValue(target.value) });
      return createField(control.label, select, "A game whose theme, layouts and data this may use.");
    }
    const field = createControl(control, value, setValue);
    const setImage = (image) => setValue((field.querySelector("input").value = image));
    if (IMAGE_OPTIONS.includes(name)) field.append(...createImageChooser("Choose a picture", "", setImage));
    return field;
  }

  #createPaperControl(control, value, setValue) {
    const { papers } = this.workspace;
    const setPaper = (paper) => {
      input.value = paper in papers ? "" : paper;
      for (const radio of group.querySelectorAll("[type=radio]")) radio.checked = radio.value === paper;
      setValue(paper);
    };
    const group = this.#createRadioGroup(control, Object.keys(papers), value, setPaper, (name) =>
      createPaperIcon(papers[name]),
    );
    const input = createElement("input.other-paper", {
      type: "text",
      "aria-label": "Other paper",
      placeholder: "Or another size, such as 9x12in",
      value: !(value in papers) && value,
      onchange: () => setPaper(input.value || this.workspace.defaultPaper),
    });
    group.append(input);
    return group;
  }

  #createRadioGroup({ name, label }, choices, value, setValue, getIcon = (choice) => createIcon(choice || "none")) {
    const description = createElement("p.help", {}, name !== "paper" && this.#describeChoice(value));
    const createChoice = (choice) => {
      const onchange = () => {
        setChildren(description, this.#describeChoice(choice));
        setValue(choice);
      };
      return createElement(
        "label.option",
        { title: this.#describeChoice(choice) },
        Object.assign(createElement("input", { type: "radio", name, checked: choice === value, onchange }), {
          value: choice,
        }),
        getIcon(choice),
        CHOICE_LABELS[choice] ?? formatLabel(choice),
      );
    };
    const options = createElement("div.options", {}, choices.map(createChoice));
    return createElement("fieldset.group", {}, createElement("legend", {}, label), options, description);
  }
}
