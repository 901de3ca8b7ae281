// Controls send their text as it is. The server validates it, and replies with what to show.
lab.controls = (() => {
  const { on } = lab;
  const fields = (selector = "") => document.querySelectorAll(`#page [name]${selector}`);
  const stopsOf = (slider) => slider.dataset.stops?.split(",").map(Number);
  const edited = new WeakSet(); // boxes with text that has not been sent
  let held = null; // the slider under the pointer
  let values = {};

  function setSlider(slider, text) {
    const stops = stopsOf(slider);
    slider.value = stops ? stops.findLastIndex((stop) => stop <= Number(text)) : text;
    slider.setAttribute("aria-valuetext", text);
  }

  function setField(field, text, isRefused) {
    if (field.type === "range") return field !== held && setSlider(field, text);
    if (field.type === "checkbox") return (field.checked = text === "1");
    if (edited.has(field)) return;
    // Refused text stays in the box that it was typed in, so that it can be mended.
    const keepsText = isRefused && field.type === "text" && field.value && field.value !== text;
    if (keepsText) return field.setAttribute("aria-invalid", "true");
    field.removeAttribute("aria-invalid");
    if (field.value !== text) field.value = text;
  }

  function show(reply) {
    values = reply.values;
    for (const [name, [min, max, step]] of Object.entries(reply.ranges)) {
      const [slider] = fields(`[type=range][name=${name}]`);
      if (slider !== held && `${slider.min} ${slider.max} ${slider.step}` !== `${min} ${max} ${step}`) {
        Object.assign(slider, { min, max, step });
      }
    }
    for (const field of fields()) {
      if (field.name in values && !lab.gate.isPending(field.name)) {
        // A box may round a coefficient, but its slider must step from the value itself.
        const exact = field.type === "range" && values[`${field.name}-exact`];
        setField(field, exact || values[field.name], reply.invalid.includes(field.name));
      }
    }
    for (const tab of document.querySelectorAll("[role=tab]")) {
      tab.ariaSelected = tab.dataset.value === values.view;
    }
    for (const button of document.querySelectorAll("[data-on]")) {
      const isOn = button.classList.toggle("primary", values[button.dataset.value] === "1");
      const label = isOn ? button.dataset.on : button.dataset.off;
      if (button.textContent !== label) button.textContent = label;
    }
  }

  on("pointerdown", "[type=range]", (slider) => (held = slider));
  for (const type of ["pointerup", "pointercancel", "touchend", "blur"]) {
    addEventListener(type, () => {
      held = null;
      lab.gate.endDrag();
    });
  }
  on("input", "[type=range]", (slider) => {
    const text = String(stopsOf(slider)?.[slider.value] ?? slider.value);
    const [box] = fields(`[type=text][name=${slider.name}]`);
    box.value = text;
    edited.delete(box);
    slider.setAttribute("aria-valuetext", text);
    // A file's axes never move, and a drag's last request would send its columns once more.
    if (slider === held && !lab.upload.isInUse) lab.gate.startDrag();
    lab.gate.change(slider.name, text, true);
  });

  on("input", "[type=text]", (box) => edited.add(box));
  on("focusout", "[type=text]", (box) => edited.delete(box));
  on("change", "[type=text]", (box) => {
    edited.delete(box);
    lab.gate.change(box.name, box.value.slice(0, 1000));
  });
  on("change", "[type=checkbox]", (box) => lab.gate.change(box.name, Number(box.checked)));
  on("change", "select", (menu) => {
    lab.gate.change(menu.name, menu.value);
    if ("menu" in menu.dataset) menu.value = "";
  });
  on("click", "[data-key]", (button) => {
    lab.gate.change(button.dataset.key, button.dataset.value);
    button.closest("dialog")?.close();
    if (button.dataset.show) lab.byId(button.dataset.show).scrollIntoView({ block: "center" });
  });
  on("click", "[data-open]", (button) => lab.byId(button.dataset.open).showModal());
  on("click", "dialog", (dialog, { clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
  on("click", "#show-controls", (button) => {
    button.ariaPressed = document.body.classList.toggle("with-controls");
  });

  return { show, value: (name) => values[name] };
})();
