// Taps and drags on a graph, by mouse or finger, sent to the server in the graph's own units.
(() => {
  const REACH = { mouse: 14, touch: 26, pen: 18 }; // pixels within which a handle is grabbed
  const SLACK = { mouse: 5, touch: 10, pen: 8 }; // pixels that a tap may wander
  const DOUBLE_TAP = 400; // milliseconds
  let press = null, lastTap = {};

  function locate(container, event) {
    const { xaxis, yaxis } = container.firstChild._fullLayout;
    const box = container.getBoundingClientRect();
    const left = event.clientX - box.left - xaxis._offset;
    const top = event.clientY - box.top - yaxis._offset;
    const within = (pixels, axis) => axis.p2d(Math.max(0, Math.min(pixels, axis._length)));
    const isAlongX = left >= 0 && left <= xaxis._length, isAlongY = top >= 0 && top <= yaxis._length;
    return {
      isInside: isAlongX && isAlongY,
      axis: left < 0 && isAlongY ? "y" : top > yaxis._length && isAlongX ? "x" : null, // the one that it is on
      x: within(left, xaxis),
      y: within(top, yaxis),
      distanceTo: ([x, y]) => Math.hypot(xaxis.d2p(x) - left, yaxis.d2p(y) - top),
    };
  }

  lab.on("pointerdown", ".plot:has(.js-plotly-plot)", (container, event) => {
    if (event.button || !event.isPrimary) return;
    const gesture = lab.plots.gestureOf(container), spot = locate(container, event), kind = event.pointerType || "mouse";
    const start = { container, spot, kind, x: event.clientX, y: event.clientY, handle: null, hasMoved: false };
    if (spot.axis && kind === "mouse" && !container.closest(".plain, #round")) press = start;
    if (!spot.isInside || !gesture) return;
    const distances = (gesture.handles ?? []).map(spot.distanceTo);
    const nearest = Math.min(...distances);
    press = { ...start, gesture, handle: nearest <= REACH[kind] ? distances.indexOf(nearest) : null };
  });

  // A finger on a handle drags it. Anywhere else it may scroll the page.
  addEventListener("touchmove", (event) => press?.handle != null && event.preventDefault(), { passive: false });

  addEventListener("pointermove", (event) => {
    if (!press) return;
    const { container, gesture, handle, kind } = press;
    const along = Math.abs(event.clientX - press.x), across = Math.abs(event.clientY - press.y);
    if (!press.hasMoved && Math.hypot(along, across) <= SLACK[kind]) return;
    if (!press.hasMoved && kind !== "mouse" && handle === null && along < 1.5 * across) return (press = null);
    press.hasMoved = true;
    if (!gesture) return showStretch(press, event);
    if (!gesture.drag || (gesture.handles && handle === null)) return;
    const { x, y } = locate(container, event);
    lab.gate.startDrag();
    lab.gate.change(gesture.drag, handle === null ? [x, y] : [handle, x, y], true);
  });

  addEventListener("pointercancel", () => (press = null));
  addEventListener("pointerup", (event) => {
    const done = press;
    press = null;
    if (done && !done.gesture) zoom(done, event);
    else if (done && !done.hasMoved) tap(done, event);
  });

  function tap({ gesture, handle, spot, kind }, { timeStamp: time, clientX: x, clientY: y }) {
    const isSecond = time - lastTap.time < DOUBLE_TAP && Math.hypot(x - lastTap.x, y - lastTap.y) <= SLACK[kind];
    const wasOnHandle = lastTap.handle === handle;
    lastTap = isSecond ? {} : { handle, time, x, y };
    if (handle !== null) lab.gate.change(isSecond && wasOnHandle ? gesture.double : gesture.choose, handle);
    else if (!isSecond || !gesture.handles) lab.gate.change(gesture.tap ?? gesture.drag, [spot.x, spot.y]);
  }

  // The stretch of an axis that is being chosen.
  function showStretch({ container, spot, x, y }, event) {
    const box = container.getBoundingClientRect();
    const ends = spot.axis === "x" ? [x - box.left, event.clientX - box.left] : [y - box.top, event.clientY - box.top];
    container.dataset.stretch = spot.axis;
    container.style.setProperty("--from", `${Math.min(...ends)}px`);
    container.style.setProperty("--length", `${Math.abs(ends[1] - ends[0])}px`);
  }

  function zoom({ container, spot, hasMoved }, event) {
    delete container.dataset.stretch;
    const ends = [spot, locate(container, event)].map((each) => each[spot.axis]);
    const digits = Math.min(17, 3 + Math.ceil(Math.log10(Math.max(...ends.map(Math.abs)) / Math.abs(ends[1] - ends[0]))));
    if (hasMoved && ends[0] !== ends[1]) lab.gate.change(`zoom:${container.id}:${spot.axis}`, ends.map((end) => end.toPrecision(digits)));
  }
})();
