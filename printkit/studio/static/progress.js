// Tells the user about requests that take long.

const SHOW_DELAY_MS = 500; // studio.css adds as much again

const element = document.getElementById("progress");
const [label, bar] = element.children;
const slowRequests = new Set();

function renderProgress() {
  const progress = [...slowRequests].findLast((request) => request.progress)?.progress;
  element.hidden = !slowRequests.size;
  label.textContent = progress ? `${progress.task}: ${progress.completed} of ${progress.total}` : "Working…";
  if (progress?.total) bar.value = progress.completed / progress.total;
  else bar.removeAttribute("value");
}

/** The progress of one request, which is shown from when it turns out to be slow until it is disposed of. */
export class ProgressIndicator {
  progress = null;
  #timer;

  /** With no `delay`, it appears even if the page is then blocked, as by the layout of a long manuscript. */
  constructor(delay = SHOW_DELAY_MS) {
    this.#timer = setTimeout(() => {
      slowRequests.add(this);
      renderProgress();
    }, delay);
  }

  /** Show `progress`: a task, and its completed and total steps. */
  update(progress) {
    this.progress = progress;
    if (slowRequests.has(this)) renderProgress();
  }

  dispose() {
    clearTimeout(this.#timer);
    if (slowRequests.delete(this)) renderProgress();
  }
}
