// JupyterLite's kernel starts Python with this. It is Pyodide, with the site's packages added.

import { get, here, manifest, news } from "./shared.js";

export async function loadPyodide(options) {
  try {
    return await start(options);
  } catch (error) {
    news.postMessage({ failed: true });
    throw error;
  }
}

async function start(options) {
  const base = here(manifest.pyodide);
  const [runtime, lock, onDemand] = await Promise.all([
    import(`${base}pyodide.mjs`),
    fetch(`${base}pyodide-lock.json`).then((response) => response.json()),
    get(here("on_demand.py")).then((response) => response.text()),
  ]);
  const isKnown = (name) => name in lock.packages || name in manifest.packages;
  for (const [name, entry] of Object.entries(manifest.packages)) {
    const file_name = here(`packages/${entry.file_name}`);
    lock.packages[name] = { ...entry, file_name, depends: entry.depends.filter(isKnown) };
  }
  const pyodide = await runtime.loadPyodide({
    ...options,
    indexURL: base,
    packageBaseUrl: base,
    lockFileContents: lock,
  });
  // Pyodide only logs a failed download, and goes on without the package.
  const absent = options.packages.filter((name) => !pyodide.loadedPackages[name]);
  if (absent.length) throw new Error(`These could not be downloaded: ${absent.join(", ")}.`);

  const scope = pyodide.toPy({ __name__: "on_demand" });
  pyodide.runPython(onDemand, { globals: scope, filename: "<frozen on_demand>" });
  const tell = (downloading) => news.postMessage({ downloading });
  scope.get("install")(JSON.stringify(lock.packages), manifest.onDemand, base, tell);
  return pyodide;
}
