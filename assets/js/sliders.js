// Sliders. The server gives each its range, or its list of stops as [text to send, label].
lab.sliders = (() => {
  const { on, all } = lab;
  const SIDEWAYS = 8; // pixels that a finger must go along a slider before it moves
  let ranges = {}, stops = {};
  let held = null; // the slider under the pointer
  let touch = null; // a finger that may yet turn out to be scrolling

  function label(slider, text) {
    lab.setAttribute(slider, "aria-valuetext", text);
    const share = (slider.value - slider.min) / (slider.max - slider.min || 1);
    if (slider.style.getPropertyValue("--share") !== String(share)) slider.style.setProperty("--share", share);
    for (const place of all(`[data-shows=${slider.name}]`)) lab.setText(place, text.split(", ")[0]);
  }

  function set(slider, reply) {
    const { name } = slider, list = stops[name];
    const [min, max, step] = list ? [0, list.length - 1, 1] : ranges[name];
    for (const [limit, value] of Object.entries({ min, max, step })) lab.setAttribute(slider, limit, value);
    // A box may round a coefficient, but its slider must step from the value itself.
    const text = reply.values[`${name}-exact`] ?? reply.values[name];
    slider.value = list ? list.findIndex(([sent]) => sent === text) : text;
    label(slider, list?.[slider.value]?.[1] ?? text);
  }

  function send(slider) {
    const [text, words = text] = stops[slider.name]?.[slider.value] ?? [slider.value];
    label(slider, words);
    lab.controls.preview(slider.name, text);
    if (slider.name === "model") lab.page.fill(lab.byId("model-name"), words);
    // A file's axes never move, and a drag's last request would send its columns once more.
    if (slider === held && !lab.upload.isInUse) lab.gate.startDrag();
    lab.gate.change(slider.name, text, true);
  }

  on("pointerdown", "[type=range][name]", (slider, { pointerType, clientX: x, clientY: y }) => {
    held = slider;
    touch = pointerType === "mouse" ? null : { x, y, from: slider.value, to: null, isScrolling: false };
  });
  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!touch || touch.isScrolling) return;
    const along = Math.abs(x - touch.x), across = Math.abs(y - touch.y);
    if (along > SIDEWAYS && along > 1.5 * across) touch = null;
    else touch.isScrolling = across > SIDEWAYS;
  });
  on("input", "[type=range][name]", (slider) => {
    if (!touch) return send(slider);
    [touch.to, slider.value] = [slider.value, touch.from];
  });
  addEventListener("pointercancel", () => touch && (touch.isScrolling = true));
  // The browser goes on moving a slider after it has cancelled the pointer, until the touch ends.
  for (const type of ["pointerup", "touchend", "touchcancel", "blur"]) {
    addEventListener(type, () => {
      const [slider, tap] = [held, touch];
      held = touch = null;
      if (tap?.to && !tap.isScrolling) {
        slider.value = tap.to;
        send(slider);
      }
      lab.gate.endDrag();
    });
  }

  return {
    show(reply) {
      const steady = (old) => (held && held.name in old ? { [held.name]: old[held.name] } : {});
      [ranges, stops] = [{ ...reply.ranges, ...steady(ranges) }, { ...reply.stops, ...steady(stops) }];
      for (const slider of all("[type=range][name]")) {
        const isKnown = slider.name in ranges || slider.name in stops;
        if (!isKnown) label(Object.assign(slider, { value: slider.min }), ""); // it may be the hidden truth's
        else if (slider !== held && !lab.gate.isPending(slider.name)) set(slider, reply);
      }
    },
    highest: (name) => ranges[name]?.[1] ?? 0,
    step(name, direction) {
      const [slider] = all(`[type=range][name=${name}]`);
      if (!(name in stops)) return;
      slider.stepUp(direction);
      send(slider);
    },
  };
})();
