// The values of a target's controls, and how long each is remembered.

import { formatHash } from "./values.js";

// Options that describe a source, not one print job, outlive the tab.
const SOURCE_OPTIONS = ["columns", "layout", "back", "encoding", "sheet"];

function getLocation(name, targetKey) {
  if (name === "paper") return [localStorage, "options"];
  if (name === "edition") return [sessionStorage, "options"];
  return [SOURCE_OPTIONS.includes(name) ? localStorage : sessionStorage, targetKey];
}

const readObject = (storage, key) => JSON.parse(storage.getItem(key)) ?? {};

export class OptionStore {
  /** Hold the options of `target` in `directory`, starting from `defaults`. `onChange` receives the changed names. */
  constructor(directory, target, defaults, onChange) {
    this.key = `options ${directory} ${formatHash(target)}`;
    this.onChange = onChange;
    const stored = [localStorage, sessionStorage].flatMap((storage) =>
      ["options", this.key].map((key) => readObject(storage, key)),
    );
    this.values = Object.assign({}, defaults, ...stored);
  }

  /** Set each of `changes`, an object of values by name. */
  update(changes) {
    Object.assign(this.values, changes);
    for (const [name, value] of Object.entries(changes)) {
      const [storage, key] = getLocation(name, this.key);
      if (name !== "password") storage.setItem(key, JSON.stringify({ ...readObject(storage, key), [name]: value }));
    }
    this.onChange(Object.keys(changes));
  }
}
