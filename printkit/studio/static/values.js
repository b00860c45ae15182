// Helpers for strings, JSON values and promises.

export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Return an identifier such as "large-print" as a label. */
export const formatLabel = (name) => capitalize(name.replaceAll(/[-_]/g, " "));

export const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const getBaseName = (path) => path.split(/[/\\]/).at(-1);

export const isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Return the URL fragment that opens `parameters`, without the empty ones. */
export const formatHash = (parameters) =>
  `#${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`;

/** Return the lengths of the common prefix and the common suffix of two strings or arrays. They do not overlap. */
export function measureCommonEnds(one, other) {
  const limit = Math.min(one.length, other.length);
  let [prefixLength, suffixLength] = [0, 0];
  while (prefixLength < limit && one[prefixLength] === other[prefixLength]) prefixLength++;
  while (prefixLength + suffixLength < limit && one.at(-1 - suffixLength) === other.at(-1 - suffixLength)) {
    suffixLength++;
  }
  return [prefixLength, suffixLength];
}

/** Wrap `task` so that it never runs concurrently. All the calls made during one run share a single further run. */
export function coalesceCalls(task) {
  let running = Promise.resolve();
  let queued = null;
  return () => {
    queued ??= running.then(() => {
      queued = null;
      return task();
    });
    running = queued.catch(() => {});
    return queued;
  };
}
