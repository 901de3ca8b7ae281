// Draw figures with Plotly, in the theme's colours and at the page's type size.
lab.plots = (() => {
  const CONFIG = { displayModeBar: false, showSendToCloud: false, displaylogo: false, showTips: false };
  const SCALED = new Set(["size", "width", "l", "r", "t", "b", "standoff"]);
  const QUIET = 250; // milliseconds after the last reply, when graphs out of sight are drawn
  const figures = new Map(); // container -> the newest figure
  const drawn = new WeakMap(); // container -> what it shows, as text
  let timer;

  function styled(figure) {
    const style = getComputedStyle(document.body);
    const scale = Number(style.getPropertyValue("--plot-scale"));
    const known = {};
    const text = JSON.stringify(figure, (key, value) => {
      // A hairline stays one, because the browser draws those many times faster.
      if (typeof value === "number" && SCALED.has(key)) return value > 1 ? value * scale : value;
      if (key === "text" || typeof value !== "string" || !value.includes("var(--")) return value;
      return (known[value] ??= value.replace(/var\((.*?)\)/g, (_, name) => style.getPropertyValue(name).trim()));
    });
    return [text, style.fontFamily];
  }

  function draw(container) {
    const { clientWidth: width, clientHeight: height } = container;
    if (!width || !figures.has(container)) return;
    const [text, family] = styled(figures.get(container));
    if (drawn.get(container) === `${width} ${height} ${text}`) return;
    drawn.set(container, `${width} ${height} ${text}`);
    const { data, layout } = JSON.parse(text);
    layout.font.family = family;
    const graph = container.firstChild ?? container.appendChild(document.createElement("div"));
    Plotly.react(graph, data, { ...layout, width, height }, CONFIG);
  }

  const watch = (entries) => entries.forEach((entry) => entry.isIntersecting !== false && draw(entry.target));
  const observers = [new ResizeObserver(watch), new IntersectionObserver(watch)];
  const redrawAll = () => [...figures.keys()].forEach(draw);

  function isInSight(container) {
    const { top, bottom, height } = container.getBoundingClientRect();
    return bottom > 0 && top < innerHeight - height / 5;
  }

  return {
    redrawAll,
    show(byId) {
      for (const [id, figure] of Object.entries(byId)) {
        const container = lab.byId(id);
        if (!figures.has(container)) observers.forEach((observer) => observer.observe(container));
        figures.set(container, figure);
        container.ariaLabel = figure.description;
        container.dataset.gesture = Object.keys(figure.gesture ?? {}).join(" ");
      }
      Object.keys(byId).map(lab.byId).filter(isInSight).forEach(draw);
      clearTimeout(timer);
      timer = setTimeout(redrawAll, QUIET);
    },
    gestureOf: (container) => figures.get(container)?.gesture,
  };
})();
