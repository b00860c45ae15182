// A group of radio buttons that are pictures.

import { createElement } from "../dom.js";

/** Return a group called `title` of `choices`, each a {value, label, image}. `onSelect` receives the chosen value. */
export function createGallery(title, choices, selected, onSelect) {
  const createChoice = ({ value, label, image }) => {
    const input = createElement("input", {
      type: "radio",
      name: title,
      checked: value === selected,
      onchange: () => onSelect(value),
    });
    return createElement(
      "label.option",
      {},
      Object.assign(input, { value }),
      createElement("span.thumbnail", {}, image),
      label,
    );
  };
  const options = createElement("div.options.gallery", {}, choices.map(createChoice));
  return createElement("fieldset.group", {}, createElement("legend", {}, title), options);
}

export const createThumbnail = (parameters) =>
  createElement("img", { alt: "", loading: "lazy", src: `thumbnail?${new URLSearchParams(parameters)}` });
