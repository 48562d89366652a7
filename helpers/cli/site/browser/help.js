// Links back to the site, and a sentence for each thing that cannot work in a browser.

import { here, notify } from "./shared.js";

const NO_FILES =
  "Python cannot see your files here. Use an https address, in a window that is not private.";
const ONLY_THE_LIST =
  "In a browser, Python sees only the files in the list at the left. Drag your file or folder there.";
const NO_INTERRUPT =
  "In a browser, a running cell cannot be interrupted. To stop it, choose Kernel > Restart Kernel.";

function activate({ commands, restored, shell }) {
  function explainError(_, { content }) {
    if (/\b(MissingFile|FileNotFoundError)\b/.test(content.ename)) {
      notify(commands, ONLY_THE_LIST, 15);
    }
  }
  shell.currentChanged.connect(() => {
    shell.currentWidget?.sessionContext?.iopubMessage.connect(explainError);
  });
  commands.commandExecuted.connect((_, { id }) => {
    const isBusy = shell.currentWidget?.sessionContext?.kernelDisplayStatus === "busy";
    if (id === "notebook:interrupt-kernel" && isBusy) notify(commands, NO_INTERRUPT, 15);
  });

  restored.then(() => {
    const links = `<nav id="course-links">
      <a href="${here("../../../docs/website.html")}" target="_blank">Where is my work?</a>
      <a href="${here("../../../index.html")}">All lessons</a>
    </nav>`;
    document.getElementById("jp-top-panel").insertAdjacentHTML("beforeend", links);
    if (!navigator.serviceWorker) notify(commands, NO_FILES, 60);
  });
}

export default { id: "course:help", activate };
