// Requests to the server. Every URL is relative, so it carries this run's token.

import { ProgressIndicator } from "./progress.js";

export const RETRY_DELAY_MS = 2000;
const MESSAGE_PREFIX_BYTES = 8;

/** A failure that `diagnostics` explain to the user. */
export class RequestError extends Error {
  constructor(diagnostics) {
    super(diagnostics[0].message);
    this.diagnostics = diagnostics;
  }
}

export const createRequestError = (message, hint = "") => new RequestError([{ message, hint, severity: "error" }]);

/** The server has stopped, or is a later run with another token. */
export class ConnectionError extends RequestError {
  constructor() {
    const hint = "Run printkit studio again: this browser keeps whatever was not yet saved.";
    super([{ message: "The studio has stopped.", hint, severity: "error" }]);
  }
}

function reportDisconnection() {
  const [error, banner] = [new ConnectionError(), document.getElementById("connection-error")];
  Object.assign(banner, { hidden: false, textContent: `${error.message} ${error.diagnostics[0].hint}` });
  throw error;
}

async function fetchResponse(path, options) {
  const response = await fetch(path, options).catch((error) => {
    if (error.name === "AbortError") throw error;
  });
  if (!response || [403, 503].includes(response.status)) reportDisconnection();
  document.getElementById("connection-error").hidden = true;
  if (response.ok) return response;
  if (response.status === 422) throw new RequestError((await response.json()).diagnostics);
  if (response.status === 413) throw createRequestError("This is too large for the studio.");
  throw createRequestError(`The request failed with status ${response.status}.`, "The terminal may show the cause.");
}

/** Fetch `path` with `options`, and return the JSON response. */
export async function fetchJson(path, options = {}) {
  const indicator = new ProgressIndicator();
  try {
    return await (await fetchResponse(path, options)).json();
  } finally {
    indicator.dispose();
  }
}

const createPost = (body) => ({ method: "POST", body: JSON.stringify(body) });

export const postJson = (path, body = {}) => fetchJson(path, createPost(body));

/** Post `body` to `path`, and wait without a progress indicator until the server replies or `signal` aborts. */
export const postLongPoll = (path, body, signal) => fetchResponse(path, { ...createPost(body), signal });

/** Return a function that returns the next `length` bytes of `stream`, or null if it ends first. */
function createByteReader(stream) {
  const reader = stream.getReader();
  let chunk = new Uint8Array();
  return async (length) => {
    const bytes = new Uint8ClampedArray(length);
    for (let offset = 0; offset < length; ) {
      if (!chunk.length) chunk = (await reader.read().catch(reportDisconnection)).value;
      if (!chunk) return null;
      const part = chunk.subarray(0, length - offset);
      bytes.set(part, offset);
      [offset, chunk] = [offset + part.length, chunk.subarray(part.length)];
    }
    return bytes;
  };
}

/** Post `body` to `path`, and yield each message of the reply with its binary `payload`. See streams.py. */
export async function* postForMessages(path, body) {
  const indicator = new ProgressIndicator();
  try {
    const readBytes = createByteReader((await fetchResponse(path, createPost(body))).body);
    for (let prefix; (prefix = await readBytes(MESSAGE_PREFIX_BYTES)); ) {
      const lengths = new DataView(prefix.buffer);
      const message = JSON.parse(new TextDecoder().decode(await readBytes(lengths.getUint32(0))));
      message.payload = await readBytes(lengths.getUint32(4));
      if (message.errors) throw new RequestError(message.errors);
      if (message.progress) indicator.update(message.progress);
      else yield message;
    }
  } finally {
    indicator.dispose();
  }
}

/** Post `body` to `path`, which reports its progress, and return its `result`. */
export const postJob = async (path, body) => (await Array.fromAsync(postForMessages(path, body)))[0].result;

/** Upload `file` to `path`, with the query `parameters`. */
export const postFile = (path, parameters, file) =>
  fetchJson(`${path}?${new URLSearchParams(parameters)}`, { method: "POST", body: file });

/** Return the diagnostics of a RequestError. Rethrow any other `error`. */
export function getDiagnostics(error) {
  if (error instanceof RequestError) return error.diagnostics;
  throw error;
}

/** Like `postJson`, but return a failure as an object with only `diagnostics`. */
export const tryPostJson = (path, body) =>
  postJson(path, body).catch((error) => ({ diagnostics: getDiagnostics(error) }));
