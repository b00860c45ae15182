// The form that a schema describes, with a gauge and the diagnostics beside each field.

import { tryPostJson } from "../api.js";
import { formatDiagnostic, isError } from "../diagnostics.js";
import { createButton, createElement, createId, createSelect, renderIfChanged, setChildren } from "../dom.js";
import { createImageChooser } from "../image-chooser.js";
import { capitalize, formatCount } from "../values.js";

const MAX_SINGLE_LINE_WORDS = 30; // a field with a higher word limit gets a textarea
const MAX_OPEN_GROUP_FIELDS = 10; // a larger group starts collapsed, unless it has a value
const CONTROL_SELECTOR = "input:not([hidden]), select, textarea";

const isBlank = (value) =>
  value !== null && (typeof value === "object" ? Object.values(value).every(isBlank) : !value.trim());
const countWords = (text) => text.match(/\S+/g)?.length ?? 0;
const countFields = (schema) => schema.fields?.reduce((total, field) => total + countFields(field), 0) ?? 1;

function createBlankValue({ kind, fields }) {
  if (kind === "record") return Object.fromEntries(fields.map((field) => [field.name, createBlankValue(field)]));
  return kind === "list" ? [] : "";
}

function describeGauge(wordCount, fillRatio, isTooLong) {
  if (isTooLong) return { state: "overflowing", label: "too long" };
  if (fillRatio === undefined) return { state: "fitting", label: formatCount(wordCount, "word") };
  if (fillRatio > 1) return { state: "shrunk", label: "full, so the type is smaller" };
  return { state: "fitting", label: `${Math.floor(100 - 100 * fillRatio)}% of the box left` };
}

function expandAncestors(element) {
  for (let group = element.closest("details"); group; group = group.parentNode.closest("details")) group.open = true;
}

export class RecordForm {
  #bindings = new Set();

  /** Edit `values` of `schema` in place, for the record of `target`. `onEdit` receives them after each change. */
  constructor(target, schema, values, onEdit) {
    Object.assign(this, { target, notifyEdit: () => onEdit(values) });
    this.element = createElement(
      "div.form",
      {},
      schema.help && createElement("p.introduction", {}, schema.help),
      schema.fields.map((field) => this.#createNode(field, values, field.name, () => field.name)),
    );
  }

  /** `getPath` returns the field's path in diagnostics. It changes as rows are filled, since blank ones are not saved. */
  #createNode(schema, parent, key, getPath, isInRow = false) {
    const messages = createElement("div.messages", { id: createId(), "aria-live": "polite" });
    const binding = { schema, parent, key, getPath, messages, isInRow };
    this.#bindings.add(binding);
    if (parent[key] === null) {
      const help = createElement("p.help", {}, "The form cannot show this value. To change it, choose “Edit as text”.");
      return createElement("div.field", {}, createElement("span.label", {}, schema.label), help, messages);
    }
    if (schema.kind === "list") return this.#createList(binding);
    return schema.kind === "record" ? this.#createGroup(binding) : this.#createField(binding);
  }

  #createGroup({ schema, parent, key, getPath, messages, isInRow }) {
    const fields = schema.fields.map((field) =>
      this.#createNode(field, parent[key], field.name, () => `${getPath()}.${field.name}`, isInRow),
    );
    if (Array.isArray(parent)) return createElement("div.cells", {}, fields, messages);
    const isHelpTitle = schema.help.endsWith(schema.label);
    const title = isHelpTitle ? schema.help : schema.label;
    const body = [schema.help && !isHelpTitle && createElement("p.help", {}, schema.help), messages, fields];
    return countFields(schema) <= MAX_OPEN_GROUP_FIELDS
      ? createElement("fieldset.group", {}, createElement("legend", {}, title), body)
      : createElement("details.group", { open: !isBlank(parent[key]) }, createElement("summary", {}, title), body);
  }

  #createList({ schema, parent, key, getPath, messages }) {
    const [rows, list] = [parent[key], createElement("ol.rows")];
    const getSavedNumber = (index) =>
      isBlank(rows[index] ?? "") ? "blank" : rows.slice(0, index + 1).filter((row) => !isBlank(row)).length;
    const createRow = (_, index) =>
      createElement(
        "li",
        { role: "group", "aria-label": `${schema.label}, row ${index + 1}` },
        this.#createNode(schema.item, rows, index, () => `${getPath()}.${getSavedNumber(index)}`, true),
        createButton("button.remove", "×", () => removeRow(index), {
          "aria-label": `Remove row ${index + 1}`,
          title: "Remove this row",
        }),
      );
    const renderRows = () => {
      setChildren(list, rows.map(createRow));
      addButton.hidden = rows.length >= schema.maxRows;
    };
    const addButton = createButton("button.link", "Add a row", () => {
      rows.push(createBlankValue(schema.item));
      renderRows();
      list.lastChild.querySelector(CONTROL_SELECTOR).focus();
    });
    const removeRow = (index) => {
      rows.splice(index, 1);
      renderRows();
      addButton.focus();
      this.notifyEdit();
    };
    while (rows.length < Math.max(1, schema.minRows)) rows.push(createBlankValue(schema.item));
    renderRows();
    return createElement(
      "fieldset.group",
      {},
      createElement("legend", {}, schema.label),
      schema.help && createElement("p.help", {}, schema.help),
      list,
      messages,
      createElement("p.actions", {}, addButton),
    );
  }

  #createField(binding) {
    const { schema, parent, key, messages, isInRow } = binding;
    const control = (binding.control = this.#createControl(schema, parent[key], isInRow));
    const help = createElement("p.help", { id: createId(), hidden: isInRow }, schema.help);
    Object.assign(control, { id: createId(), value: parent[key], required: schema.isRequired });
    if (isInRow) control.title = control.placeholder = schema.help;
    control.setAttribute("aria-describedby", `${help.id} ${messages.id}`);
    control.addEventListener("input", () => {
      parent[key] = control.value;
      this.#updateGauge(binding);
      this.notifyEdit();
    });
    binding.gauge = createElement("span.gauge");
    const kind = control.matches("textarea") ? "multiline" : schema.kind;
    const label = createElement("label.label", { for: control.id }, schema.label);
    const accessory = kind === "picture" ? this.#createImageChooser(control) : binding.gauge;
    const heading = createElement("div.heading", {}, label, accessory);
    return createElement(`div.field.${kind}`, {}, heading, help, control, control.suggestions, messages);
  }

  #createImageChooser(control) {
    return createImageChooser("Choose a picture", this.target.file, (name) => {
      control.value = name;
      control.dispatchEvent(new Event("input"));
    });
  }

  #createControl({ kind, choices, maxWords, help, schemaName }, value, isInRow) {
    if (choices) {
      const values = [...new Set(["", ...choices, value])];
      return createSelect(
        values.map((choice) => [choice, capitalize(choice) || (isInRow && help)]),
        value,
      );
    }
    if (maxWords > MAX_SINGLE_LINE_WORDS || value.includes("\n")) return createElement("textarea", { rows: 2 });
    if (kind !== "picture" && kind !== "file") return createElement("input", { type: "text", autocomplete: "off" });
    const suggestions = createElement("datalist", { id: createId() });
    const onfocus = async () => {
      const { names = [] } = await tryPostJson("suggestions", { target: this.target, schemaName });
      setChildren(
        suggestions,
        names.map((name) => createElement("option", { value: name })),
      );
    };
    const input = createElement("input", { type: "text", list: suggestions.id, spellcheck: "false", onfocus });
    return Object.assign(input, { suggestions });
  }

  #updateGauge({ schema, control, gauge, fillRatio, hasError }) {
    const wordCount = countWords(control.value);
    const isTooLong = schema.kind === "text" && (hasError || wordCount > schema.maxWords);
    const isMeasured = isTooLong || fillRatio !== undefined || schema.maxWords > MAX_SINGLE_LINE_WORDS;
    if (!wordCount || !isMeasured) return renderIfChanged(gauge, [], () => []);
    const { state, label } = describeGauge(wordCount, fillRatio, isTooLong);
    gauge.className = `gauge ${state}`;
    const value = isTooLong ? 1 : Math.min(1, fillRatio ?? wordCount / schema.maxWords);
    return renderIfChanged(gauge, [label, value], () => [
      label,
      createElement("meter", { value, "aria-label": "Space used" }),
    ]);
  }

  /** Show each of `diagnostics` beside its field or group, and `fillRatios` in the gauges. Return the other diagnostics. */
  showDiagnostics(diagnostics, fillRatios) {
    for (const binding of this.#bindings) if (!this.element.contains(binding.messages)) this.#bindings.delete(binding);
    const byBinding = Map.groupBy(diagnostics, ({ field }) => this.#findBinding(field));
    for (const binding of this.#bindings) {
      const own = byBinding.get(binding) ?? [];
      if (binding.messages.textContent !== own.map(formatDiagnostic).join("")) {
        setChildren(
          binding.messages,
          own.map((item) => createElement(`p.${item.severity}`, {}, formatDiagnostic(item))),
        );
        if (own.length) expandAncestors(binding.messages);
      }
      if (!binding.control) continue;
      binding.control.setAttribute("aria-invalid", own.some(isError));
      binding.hasError = own.some(({ code }) => ["text-overflow", "word-limit"].includes(code));
      if (Object.keys(fillRatios).length) binding.fillRatio = fillRatios[binding.getPath()];
      this.#updateGauge(binding);
    }
    return byBinding.get(undefined) ?? [];
  }

  #findBinding(fieldPath) {
    for (const segments = fieldPath?.split(".") ?? []; segments.length; segments.pop()) {
      const binding = this.#bindings.values().find(({ getPath }) => getPath() === segments.join("."));
      if (binding) return binding;
    }
    return undefined;
  }

  get focusedLocation() {
    const binding = this.#bindings.values().find(({ control }) => control === document.activeElement);
    return binding && { field: binding.getPath() };
  }

  /** Focus `field` and scroll to it. */
  revealLocation({ field }) {
    const binding = this.#findBinding(field);
    if (!binding) return;
    expandAncestors(binding.messages);
    binding.messages.parentNode.scrollIntoView({ block: "center" });
    binding.messages.parentNode.querySelector(CONTROL_SELECTOR)?.focus();
  }
}
