// Creates and updates elements. A string is only ever inserted as a text node.

import { isEqual } from "./values.js";

function initializeElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  return setChildren(element, children);
}

/** Replace the children of `element` with `children`, which may be nested arrays. Falsy ones other than 0 are skipped. */
export function setChildren(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Return an element for `selector`, such as "p.help". `attributes` that start with "on" are event listeners. */
export function createElement(selector, attributes = {}, ...children) {
  const [tag, ...classNames] = selector.split(".");
  return initializeElement(document.createElement(tag), { class: classNames.join(" "), ...attributes }, children);
}

/** Return an SVG element with `tag`, `attributes` and `children`. */
export function createSvgElement(tag, attributes = {}, ...children) {
  return initializeElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Wrap the event listener `action` so that it ignores events until its previous call has finished. */
export function preventReentry(action) {
  let isRunning = false;
  return async (event) => {
    if (isRunning) return;
    isRunning = true;
    try {
      await action(event);
    } finally {
      isRunning = false;
    }
  };
}

/** Return a button with `label`. A double click runs `action` once, even if its second click hits a new button. */
export function createButton(selector, label, action, attributes = {}) {
  const runAction = preventReentry(action);
  const onclick = (event) => event.detail > 1 || runAction(event);
  return createElement(selector, { type: "button", onclick, ...attributes }, label);
}

/** Return `control` with a visible `label`, followed by `help`. */
export function createField(label, control, help = "") {
  control.id ||= createId();
  const helpElement = help && createElement("p.help", { id: createId() }, help);
  if (help) control.setAttribute("aria-describedby", helpElement.id);
  return createElement("div.field", {}, createElement("label.label", { for: control.id }, label), control, helpElement);
}

/** Return a menu of `choices`, which are [value, label] pairs, with `selected` chosen. */
export function createSelect(choices, selected, attributes = {}) {
  // Set as a property, since an option without a value attribute would submit its label.
  const options = choices.map(([value, label]) => Object.assign(createElement("option", {}, label), { value }));
  return Object.assign(createElement("select", attributes, options), { value: selected });
}

/** Return a checkbox followed by `label`, which calls `onChange` with its state. */
export function createCheckbox(label, isChecked, onChange, attributes = {}) {
  const onchange = ({ target }) => onChange(target.checked);
  const input = createElement("input", { type: "checkbox", checked: Boolean(isChecked), onchange, ...attributes });
  return createElement("label.checkbox", { title: attributes.title }, input, label);
}

/** Return a button with `label` that opens a file chooser with `attributes`, and passes the files to `onChoose`. */
export function createFileButton(selector, label, attributes, onChoose) {
  const onchange = async () => {
    if (input.files.length) await onChoose([...input.files]);
    input.value = "";
  };
  const input = createElement("input", { type: "file", hidden: true, onchange, ...attributes });
  return [createButton(selector, label, () => input.click()), input];
}

/** Show and return a modal dialog with `title` and `children`, which is removed when it closes. */
export function openDialog(selector, title, ...children) {
  const attributes = { "aria-label": title, onclose: () => dialog.remove() };
  const dialog = createElement(selector, attributes, createElement("h2", {}, title), children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const createId = () => `id-${crypto.randomUUID()}`;

/** Replace the children of `element` with `createChildren()` if `state` has changed, and keep the keyboard focus. */
export function renderIfChanged(element, state, createChildren) {
  if (isEqual(element.renderedState, state)) return;
  element.renderedState = structuredClone(state);
  const focused = element.contains(document.activeElement) && document.activeElement;
  setChildren(element, createChildren());
  if (!focused) return;
  const namesakes = [...element.querySelectorAll("[name]")].filter((control) => control.name === focused.name);
  (namesakes.find((control) => control.value === focused.value) ?? namesakes[0])?.focus();
}
