// The browser's half of a lab. It sends the controls' values to Python, and shows what comes back.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Each kind of control gives its element, and a function that makes it show a value.
const kinds = {
  Slider({ label, low, high, step, log, ruler }, change) {
    const place = log ? Math.log10 : Number;
    const read = (at) => (log ? Number((10 ** at).toPrecision(3)) : Number(at));
    const range = element("input", { type: "range", min: place(low), max: place(high), step });
    const box = element("input", { type: "text" });
    let isTyping = false;
    range.setAttribute("aria-label", label);
    range.oninput = () => change(read(range.value));
    box.oninput = () => (isTyping = true);
    box.onblur = () => (isTyping = false);
    box.onchange = () => {
      isTyping = false;
      change(box.value);
    };
    const name = element("label", { className: "lab-control" }, label, box);
    const node = element("div", { className: "lab-control lab-slider" }, name, range);
    if (ruler) {
      node.classList.add("lab-ruled");
      node.style.cssText = `--left: ${100 * ruler[0]}%; --right: ${100 * ruler[1]}%`;
    }
    const show = (value) => {
      if (!isTyping) box.value = value;
      if (typeof value !== "number") return; // Python has not read the typed text yet
      range.value = place(value);
      range.setAttribute("aria-valuetext", value);
    };
    return { node, show };
  },
  Choice({ label, options }, change) {
    const menu = element("select", {}, ...options.map((option) => new Option(option)));
    menu.onchange = () => change(options[menu.selectedIndex]);
    const node = element("label", { className: "lab-control" }, label, menu);
    return { node, show: (value) => (menu.selectedIndex = options.indexOf(value)) };
  },
  Switch({ label }, change) {
    const box = element("input", { type: "checkbox", onchange: () => change(box.checked) });
    const node = element("label", { className: "lab-control" }, box, label);
    return { node, show: (value) => (box.checked = value) };
  },
};

// A shadow root keeps an SVG's styles and ids away from the page.
function layer() {
  const node = element("div", { ariaHidden: "true" });
  const inside = element("div");
  const style = element("style", {}, "svg { display: block; width: 100%; height: auto }");
  node.attachShadow({ mode: "open" }).append(style, inside);
  return { node, draw: (svg) => (inside.innerHTML = svg) };
}

function render({ model, el }) {
  const controls = Object.entries(model.get("controls"));
  const row = element("div", { className: "lab-controls" });
  const inputs = {};
  let values, isWaiting, isBehind, timer, patience;

  // One request is under way at a time. The next carries the newest values, so none can overtake.
  function ask() {
    isBehind = isWaiting;
    if (isWaiting) return;
    isWaiting = true;
    patience = setTimeout(giveUp, 4000);
    model.send(values);
  }
  function giveUp() {
    isWaiting = false;
    pause();
    headline.data = "Python has not answered yet.";
    detail.data = "If a cell is running, wait for it. If not, choose Run > Run All Cells.";
  }
  function set(changes) {
    values = { ...values, ...changes };
    for (const name in changes) inputs[name].show(values[name]);
    ask();
  }

  const play = element("button", {}, "Play");
  function pause() {
    timer = clearInterval(timer);
    play.textContent = "Play";
  }
  function start(name, { low, high, step }) {
    const end = () => model.get("frame").last ?? high;
    const stride = step * Math.ceil((high - low) / step / 100);
    if (values[name] >= end()) set({ [name]: low });
    play.textContent = "Pause";
    timer = setInterval(() => {
      if (isWaiting) return;
      if (values[name] >= end()) pause();
      else set({ [name]: Math.min(values[name] + stride, end()) });
    }, 100);
  }

  for (const [name, control] of controls) {
    inputs[name] = kinds[control.kind](control, (value) => set({ [name]: value }));
    row.append(inputs[name].node);
    if (control.play) {
      play.onclick = () => (timer ? pause() : start(name, control));
      row.append(play);
    }
  }
  const reset = element("button", {}, "Reset");
  reset.onclick = () => {
    pause();
    set(Object.fromEntries(controls.map(([name, control]) => [name, control.value])));
  };
  row.append(reset);
  // Jupyter would take the arrow keys and the letters as commands. Shift+Enter still reaches it.
  const isOurs = (key) => !(key.shiftKey || key.ctrlKey || key.metaKey);
  const claim = (key) =>
    row.contains(key.target) && key.target.toggleAttribute("data-lm-suppress-shortcuts", isOurs(key));
  window.addEventListener("keydown", claim, true); // Notebook 7 looks before the row hears the key
  row.addEventListener("keydown", (key) => isOurs(key) && key.stopPropagation());

  const backdrop = element("img", { alt: model.get("title") });
  const [axes, moving, headline, detail] = [layer(), layer(), new Text(), new Text()];
  const status = element("div", {}, element("b", {}, headline), " ", detail);
  status.setAttribute("role", "status");
  const painters = {
    backdrop: (png) => (backdrop.src = `data:image/png;base64,${png}`),
    axes: axes.draw,
    frame(frame) {
      isWaiting = false;
      clearTimeout(patience);
      if (isBehind) ask();
      else for (const name in (values = frame.values)) inputs[name].show(values[name]);
      moving.draw(frame.svg);
      headline.data = frame.headline;
      detail.data = frame.detail;
    },
  };
  for (const [name, paint] of Object.entries(painters)) {
    paint(model.get(name));
    model.on(`change:${name}`, () => paint(model.get(name)));
  }

  const picture = element("div", { className: "lab-picture" }, backdrop, axes.node, moving.node);
  el.append(element("div", { className: "lab" }, row, picture, status));
  return () => {
    pause();
    window.removeEventListener("keydown", claim, true);
  };
}

export default { render };
