// The learner's work. JupyterLite keeps a saved file in the browser, where it hides the site's own
// version. So a saved lesson that was never edited is replaced here, and an edited one never is.

import { get, here, manifest, notify } from "./shared.js";

const site = here("../../");
const NEWER = "This lesson has a newer version. To get it, press Fresh copy. Your work is kept.";
const PAUSE = 400; // milliseconds without a change, after which a file is saved

// The same as `fingerprint` in helpers/cli/fingerprints.py.
async function fingerprint({ cells }) {
  const escape = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const quote = (text) => JSON.stringify(text).replace(/[^ -~]/g, escape);
  const typed = cells
    .map((cell) => [cell.cell_type, [cell.source].flat().join("").trimEnd()])
    .filter(([, source]) => source)
    .map((cell) => `[${cell.map(quote).join(", ")}]`);
  const bytes = new TextEncoder().encode(`[${typed.join(", ")}]`);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash.slice(0, 12), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function follow(contents, name, newest) {
  const { content } = await contents.get(name, { content: true, format: "json" });
  const stamp = content.metadata.course;
  if (!stamp || stamp.version === newest.version) return;
  if ((await fingerprint(content)) !== stamp.fingerprint) return;
  const lesson = await (await get(`${site}files/${name}`)).json();
  await contents.save(name, { type: "notebook", format: "json", content: lesson });
}

// Without this, a browser may go on showing files from before the site was last published.
function alwaysAskForNewest() {
  const plainFetch = window.fetch;
  const isContent = (url) => ["files/", "api/"].some((part) => `${url}`.startsWith(site + part));
  window.fetch = (url, options) =>
    plainFetch(url, isContent(url) ? { cache: "no-cache", ...options } : options);
}

// JupyterLab's own autosave waits two minutes, and a tab can be closed sooner than that.
function saveAsTyped(context) {
  // Saves take turns. When two overlap, JupyterLab reports a conflict with its own save.
  const plainSave = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => (last = last.then(plainSave, plainSave));

  let timer;
  async function save() {
    if (!context.isDisposed && context.model.dirty) await context.save();
  }
  context.model.contentChanged.connect(() => {
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE);
  });
  document.addEventListener("visibilitychange", save);
}

async function activate({ commands, serviceManager: { contents }, shell }) {
  const lesson = () => shell.currentWidget?.context;

  async function freshCopy(context) {
    const name = context.path;
    const taken = (await contents.get("", { content: true })).content.map((file) => file.name);
    let number = 1;
    const spare = () => name.replace(/\.ipynb$/, ` (${number}).ipynb`);
    while (taken.includes(spare())) number++;
    await context.save();
    await context.rename(spare());
    await commands.execute("docmanager:open", { path: name });
    notify(commands, `This is a fresh copy. Your earlier work is in ${spare()}.`, 10);
  }
  commands.addCommand("course:fresh-copy", {
    label: "Fresh copy",
    caption: "Open this lesson as the course made it, and keep your work under another name",
    isEnabled: () => lesson()?.path in manifest.lessons,
    execute: () => freshCopy(lesson()),
  });

  const seen = new WeakSet();
  shell.currentChanged.connect(async () => {
    const context = lesson();
    if (!context || seen.has(context)) return;
    seen.add(context);
    await context.ready;
    saveAsTyped(context);
    const newest = manifest.lessons[context.path];
    const stamp = newest && context.model.getMetadata?.("course");
    if (stamp && stamp.fingerprint !== newest.fingerprint) notify(commands, NEWER, 15);
  });

  // The address names the notebook in use, so that a reload or a bookmark comes back to it.
  let path;
  function remember() {
    if (lesson()?.path.endsWith(".ipynb")) path = lesson().path;
    const query = `?path=${encodeURIComponent(path)}`;
    if (path && location.search !== query) history.replaceState(history.state, "", query);
  }
  shell.layoutModified.connect(remember);
  contents.fileChanged.connect(() => setTimeout(remember));

  // Asks the browser not to clear the work when its disk is nearly full.
  addEventListener("keydown", () => navigator.storage?.persist(), { once: true });

  // JupyterLab opens no file until this has finished.
  alwaysAskForNewest();
  const lessons = Object.entries(manifest.lessons);
  await Promise.allSettled(lessons.map(([name, newest]) => follow(contents, name, newest)));
}

export default { id: "course:work", activate };
