// Taps and drags on a graph, by mouse or finger, sent to the server in the graph's own units.
(() => {
  const REACH = { mouse: 14, touch: 26, pen: 18 }; // pixels within which a handle is grabbed
  const SLACK = 5; // pixels that a tap may wander
  const DOUBLE_TAP = 400; // milliseconds
  let press = null, lastTap = {};

  function locate(container, event) {
    const { xaxis, yaxis } = container.firstChild._fullLayout;
    const box = container.getBoundingClientRect();
    const left = event.clientX - box.left - xaxis._offset;
    const top = event.clientY - box.top - yaxis._offset;
    const within = (pixels, axis) => axis.p2d(Math.max(0, Math.min(pixels, axis._length)));
    return {
      isInside: left >= 0 && left <= xaxis._length && top >= 0 && top <= yaxis._length,
      place: `${within(left, xaxis)},${within(top, yaxis)}`,
      distanceTo: ([x, y]) => Math.hypot(xaxis.d2p(x) - left, yaxis.d2p(y) - top),
    };
  }

  lab.on("pointerdown", ".plot:has(.js-plotly-plot)", (container, event) => {
    const gesture = lab.plots.gestureOf(container);
    const spot = gesture && !event.button && event.isPrimary && locate(container, event);
    if (!spot?.isInside) return;
    const distances = (gesture.handles ?? []).map(spot.distanceTo);
    const nearest = Math.min(...distances);
    const handle = nearest <= (REACH[event.pointerType] ?? REACH.mouse) ? distances.indexOf(nearest) : null;
    press = { container, gesture, handle, x: event.clientX, y: event.clientY, hasMoved: false };
  });

  // A finger on a handle drags it. Anywhere else it may scroll the page.
  addEventListener("touchmove", (event) => press?.handle != null && event.preventDefault(), { passive: false });

  addEventListener("pointermove", (event) => {
    if (!press) return;
    const { container, gesture, handle } = press;
    press.hasMoved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLACK;
    if (!press.hasMoved || !gesture.drag || (gesture.handles && handle === null)) return;
    const { place } = locate(container, event);
    lab.gate.startDrag();
    lab.gate.change(gesture.drag, handle === null ? place : `${handle},${place}`, true);
  });

  addEventListener("pointercancel", () => (press = null));
  addEventListener("pointerup", (event) => {
    const { container, gesture, handle, hasMoved } = press ?? { hasMoved: true };
    press = null;
    if (hasMoved) return;
    const isSecond = lastTap.handle === handle && event.timeStamp - lastTap.time < DOUBLE_TAP;
    lastTap = isSecond ? {} : { handle, time: event.timeStamp };
    if (handle !== null) lab.gate.change(isSecond ? gesture.double : gesture.choose, handle);
    else if (!isSecond || !gesture.handles) lab.gate.change(gesture.tap ?? gesture.drag, locate(container, event).place);
  });
})();
