// Draw figures with Plotly, in the theme's colours and at the page's type size.
lab.plots = (() => {
  const CONFIG = { displayModeBar: false, showSendToCloud: false, displaylogo: false, showTips: false };
  const SCALED = new Set(["size", "width", "l", "r", "t", "b", "standoff", "xshift", "yshift"]);
  const ARRAYS = { f4: Float32Array, f8: Float64Array };
  const QUIET = 150, RETRY = 2000; // milliseconds without a reply, and before loading again
  const figures = new Map(); // container -> the newest figure
  const sizes = new WeakMap(); // container -> its width and height, which are slow to ask for
  const inSight = new WeakSet();
  const drawn = new WeakMap(); // container -> the figure that it shows, and its frame as text
  let timer, revision = 0, loading = null;

  // Only once there are numbers to show, so that on a slow line those come first.
  function loadPlotly(done) {
    const script = Object.assign(document.createElement("script"), { src: document.querySelector("meta[name=plotly]").content });
    script.onload = done;
    script.onerror = () => setTimeout(loadPlotly, RETRY, done);
    document.head.append(script);
  }
  const loaded = () => (loading ??= new Promise(loadPlotly).then(redrawAll));

  function styled(part, container) {
    const style = getComputedStyle(container);
    const scale = Number(style.getPropertyValue("--plot-scale"));
    return JSON.parse(JSON.stringify(part), (key, value) => {
      // A hairline stays one, because the browser draws those many times faster.
      if (typeof value === "number" && SCALED.has(key)) return Math.abs(value) > 1 ? value * scale : value;
      if (key === "text" || typeof value !== "string") return value;
      return value.replace(/var\((.*?)\)/g, (_, name) => style.getPropertyValue(name).trim());
    });
  }

  function numbers({ dtype, bdata }) {
    const text = atob(bdata), bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return new ARRAYS[dtype](bytes.buffer);
  }
  const places = ({ x, y }) => ({ x: numbers(x), y: numbers(y) });

  // `isHurried` lets it only nudge the curves, if nothing else has changed.
  function draw(container, isHurried = false) {
    const figure = figures.get(container), last = drawn.get(container);
    const [width, height] = sizes.get(container) ?? [container.clientWidth, container.clientHeight];
    if (!width || !figure || !window.Plotly) return;
    const { annotations, ...layout } = figure.layout, styles = figure.data.map(({ x, y, ...style }) => style);
    const { theme, present } = document.documentElement.dataset;
    const frame = JSON.stringify([width, height, theme, present, layout, styles]);
    const graph = container.firstChild ?? container.appendChild(document.createElement("div"));
    const isStill = (trace, at) => ["x", "y"].every((axis) => trace[axis].bdata === last.figure.data[at][axis].bdata);
    const isDrawn = last?.frame === frame && !last.isNudged && figure.data.every(isStill);
    const isNudged =
      !isDrawn && isHurried && last?.frame === frame &&
      figure.data.every((trace, at) => isStill(trace, at) || lab.nudge(graph, at, places(trace)));
    drawn.set(container, { figure, frame, isNudged });
    if (!isDrawn && !isNudged) {
      const data = styled(styles, container).map((style, at) => ({ ...style, ...places(figure.data[at]) }));
      const font = { ...layout.font, family: getComputedStyle(container).fontFamily };
      const sized = { ...styled({ ...layout, font }, container), width, height, datarevision: ++revision };
      Plotly.react(graph, data, sized, CONFIG).then(() => annotate(container));
    }
    annotate(container);
  }

  // Plotly is slow to place text, so on the page it is HTML.
  function annotate(container) {
    const area = container.firstChild._fullLayout?._size, notes = figures.get(container).layout.annotations;
    if (!area) return;
    const sheet = container.children[1] ?? container.appendChild(Object.assign(document.createElement("div"), { className: "labels" }));
    lab.setAttribute(sheet, "style", `--line:${area.h / 13}px`); // the server leaves so much room for a label
    while (sheet.children.length > notes.length) sheet.lastChild.remove();
    notes.forEach(({ x, y, xanchor, yanchor, xshift = 0, yshift = 0, text, font }, at) => {
      const label = sheet.children[at] ?? sheet.appendChild(document.createElement("span"));
      const left = area.l + x * area.w + xshift, top = area.t + (1 - y) * area.h - yshift;
      lab.setAttribute(label, "class", `${xanchor} ${yanchor}`);
      lab.setAttribute(label, "style", `left:${left}px;top:${top}px;color:${font.color}`);
      lab.setText(label, text.replaceAll("<br>", "\n"));
    });
  }

  const redrawAll = () => [...figures.keys()].forEach((container) => draw(container));
  const resized = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      sizes.set(target, [Math.round(contentRect.width), Math.round(contentRect.height)]);
      draw(target);
    }
  });
  const scrolled = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) isIntersecting ? (inSight.add(target), draw(target)) : inSight.delete(target);
  });

  return {
    redrawAll,
    loaded,
    // `done` is called after a pause, once Plotly has drawn them all.
    show(byId, done) {
      for (const [id, figure] of Object.entries(byId)) {
        const container = lab.byId(id), isNew = !figures.has(container);
        figures.set(container, figure);
        lab.setAttribute(container, "aria-label", figure.description);
        lab.setAttribute(container, "data-gesture", Object.keys(figure.gesture ?? {}).join(" "));
        if (isNew) [resized, scrolled].forEach((observer) => observer.observe(container));
        if (!inSight.has(container)) sizes.delete(container); // it may just have been uncovered
        if (inSight.has(container) || container.closest(".stage")) draw(container, true);
      }
      clearTimeout(timer);
      timer = setTimeout(function finish() {
        if (lab.gate.isAnswering) return (timer = setTimeout(finish, QUIET));
        loaded().then(redrawAll).then(done);
      }, QUIET);
      loaded();
    },
    gestureOf: (container) => figures.get(container)?.gesture,
  };
})();
