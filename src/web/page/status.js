// The line that shows the progress of long work, or why it stopped.

import { button, byId, capital, make, number, prose } from "./dom.js";
import { CANCELLED, cancelAll, tasks } from "./server.js";

/** @import { Failure } from "./protocol.js" */

/** Quicker work than this, in milliseconds, shows no progress. */
const PATIENCE = 300;
const PERIOD = 100;

const progress = byId("progress");
const notice = byId("notice");

function showProgress() {
  const task = [...tasks].findLast((task) => performance.now() - task.started > PATIENCE);
  progress.hidden = !task;
  if (!task) return;
  const seconds = Math.floor((performance.now() - task.started) / 1000);
  const positions = task.positions ? ` · ${number(task.positions)} positions` : "";
  byId("progress-text").textContent = `${task.doing} · ${seconds} s${positions}`;
}

/**
 * Shows a remark until the next one, or the next position.
 * @param {(Node | string)[]} content
 */
export function say(...content) {
  notice.replaceChildren(...content);
}

/** @param {Failure} failure */
export function explain({ message, hint }) {
  return prose(hint ? `${capital(message)}: ${hint}` : `${capital(message)}.`);
}

/**
 * Says why something that the user asked for failed, unless it was cancelled.
 * @param {Failure} failure
 */
export function complain(failure) {
  if (failure !== CANCELLED) say(...explain(failure));
}

/**
 * Says why work stopped, and offers to take it up again.
 * @param {Failure} failure
 * @param {() => void} retry
 */
export function offerRetry(failure, retry) {
  say(make("span", {}, ...explain(failure)), button("Try again", retry));
}

byId("cancel").onclick = cancelAll;
setInterval(showProgress, PERIOD);
