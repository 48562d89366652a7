// The course's JupyterLab extension, in the form that a bundler would give it.

{
  const source = (name, base = document.currentScript.src) => new URL(name, base).href;
  const parts = Promise.all(["work.js", "status.js", "help.js"].map((name) => import(source(name))));
  const style = { rel: "stylesheet", href: source("extension.css") };
  document.head.append(Object.assign(document.createElement("link"), style));

  (window._JUPYTERLAB ??= {}).course = {
    init() {},
    async get() {
      const plugins = (await parts).map((part) => ({ autoStart: true, ...part.default }));
      return () => plugins;
    },
  };
}
