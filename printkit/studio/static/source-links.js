// Links to a game's other documents, and to the other things that a file can be made into.

import { createElement, createField, createSelect } from "./dom.js";
import { createNewRecordButton } from "./new-source.js";
import { formatHash, formatLabel } from "./values.js";

/** Return a navigation group called `title` with `links`. */
export const createLinkGroup = (title, links) =>
  createElement(
    "nav.group",
    { "aria-label": title },
    createElement("h2", {}, title),
    createElement("div.links", {}, links),
  );

const createLink = (target, label, isCurrent) =>
  createElement("a", { href: formatHash(target), "aria-current": isCurrent && "page" }, label);

/** Return the links between the documents of `game`, and the sample menu of the one in `target`. */
export function createDocumentLinks({ target, game }, store) {
  if (!["document", "deck", "cutout"].includes(target.kind) || !game.documents.length) return [];
  const current = game.documents.find(({ name }) => name === target.document);
  const samples = [
    ["", "Nothing: a blank sheet"],
    ...(current?.samples ?? []).map((name) => [name, formatLabel(name)]),
  ];
  const onchange = (event) => store.update({ sample: event.target.value });
  return [
    createLinkGroup(
      "Document",
      game.documents.map((entry) =>
        createLink({ game: game.key, document: entry.name }, entry.title, entry === current),
      ),
    ),
    samples.length > 1 &&
      createField("Filled in with", createSelect(samples, store.values.sample ?? "", { name: "sample", onchange })),
    current?.isFillable && createElement("p.actions", {}, createNewRecordButton("button.link", game.key, current.name)),
  ];
}

/** Return the links to the `offers` for the file of `target`. */
export function createOfferLinks({ target, offers }) {
  const isCurrent = (offer) => formatHash(offer) === formatHash(target);
  const links = offers.map((offer) => createLink(offer.target, offer.label, isCurrent(offer.target)));
  return (
    links.length > 1 &&
    createElement(
      "details.group",
      {},
      createElement("summary", {}, "Make something else of it"),
      createElement("div.links", {}, links),
    )
  );
}
