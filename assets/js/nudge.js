// Move the curves that Plotly has drawn, while its axes and styles stand still. Even its `animate`
// takes ten times as long. Plotly draws the same picture properly as soon as there is a pause.
lab.nudge = (() => {
  // As many shapes as there are values, copied from the first.
  function write(group, selector, attribute, values) {
    const shapes = [...group.querySelectorAll(selector)];
    if (!shapes.length) return !values.length;
    values.forEach((value, at) => lab.setAttribute(shapes[at] ?? shapes[0].parentNode.appendChild(shapes[0].cloneNode()), attribute, value));
    shapes.slice(values.length).forEach((shape) => shape.remove());
    return true;
  }

  // The places of each unbroken run of points, in pixels.
  function runsOf({ x, y }, { xaxis, yaxis }) {
    const runs = [[]];
    for (let at = 0; at < x.length; at++) {
      if (Number.isNaN(x[at] + y[at])) runs.push([]);
      else runs.at(-1).push(`${xaxis.c2p(x[at])},${yaxis.c2p(y[at])}`);
    }
    return runs.filter((run) => run.length);
  }

  // False if it cannot, which leaves the job to Plotly.
  return (graph, index, places) => {
    const trace = graph._fullData[index], group = graph.querySelector(`.scatterlayer .trace${CSS.escape(trace.uid)}`);
    if (!group || trace.line?.shape === "hv" || Array.isArray(trace.marker?.color)) return false;
    const runs = runsOf(places, graph._fullLayout), paths = runs.map((run) => `M${run.join("L")}`);
    // Pale lines darken where they cross only if each is a shape of its own. Sticks do not cross.
    const lines = runs.every((run) => run.length === 2) ? [paths.join("")] : paths;
    return (
      (trace.fill === "none" || write(group, ".js-fill", "d", [paths.map((path) => `${path}Z`).join("")])) &&
      (!trace.mode.includes("lines") || write(group, ".js-line", "d", lines)) &&
      (!trace.mode.includes("markers") || write(group, ".point", "transform", runs.flat().map((place) => `translate(${place})`)))
    );
  };
})();
