// A line at the foot of the page that says what the learner is waiting for.

import { news } from "./shared.js";

const PATIENCE = 1; // seconds before a wait is shown
const LONG = 90;
const STARTING = "Python is starting. The first visit takes longest.";
const SLOW = "Python is still starting. If nothing changes, check the connection and reload.";
const WORKING = "Working.";
const FAILED = "Python could not be downloaded. Check the connection, and reload this page.";

function activate({ shell }) {
  const line = document.body.appendChild(document.createElement("div"));
  line.id = "course-status";
  line.innerHTML = '<span role="status"></span><span></span>';
  line.hidden = true;
  const [words, clock] = line.children;

  let heard = {};
  news.onmessage = ({ data }) => (heard = data);

  const started = new WeakSet();
  function activity(panel, seconds) {
    const session = panel?.sessionContext;
    if (!session) return;
    const kernel = session.session?.kernel;
    if (kernel?.status === "idle") started.add(kernel);
    if (kernel?.status.endsWith("starting")) started.delete(kernel);
    if (!started.has(kernel)) {
      if (heard.failed) return FAILED;
      return session.hasNoKernel ? "" : seconds > LONG ? SLOW : STARTING;
    }
    if (heard.downloading && kernel.status === "busy") return `Downloading ${heard.downloading}.`;
    const cells = panel.content.widgets ?? [];
    const waiting = cells.filter((cell) => cell.model.executionState === "running").length;
    if (waiting > 1) return `Running. Cells to go: ${waiting}.`;
    if (waiting) return "Running.";
    if (kernel.status === "busy") return WORKING;
  }

  let [text, since] = ["", Date.now()];
  // A slider that is being dragged sends one short request after another, which is no wait.
  const restartClock = () => text === WORKING && (since = Date.now());
  shell.currentChanged.connect(() => {
    shell.currentWidget?.sessionContext?.statusChanged.connect(restartClock);
  });
  setInterval(() => {
    const seconds = (Date.now() - since) / 1000;
    text = activity(shell.currentWidget, seconds);
    if (!text) since = Date.now();
    line.hidden = !text || seconds < PATIENCE;
    if (line.hidden) return;
    if (words.textContent !== text) words.textContent = text;
    clock.textContent = text === FAILED ? "" : `${Math.round(seconds)} s`;
  }, 250);
}

export default { id: "course:status", activate };
