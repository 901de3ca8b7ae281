// Controls send their text as it is. The server validates it, and replies with what to show.
lab.controls = (() => {
  const { on, all } = lab;
  const edited = new WeakSet(); // boxes with text that has not been sent
  const boxesOf = (name) => all(`#page [type=text][name="${CSS.escape(name)}"]`);
  let values = {};

  function setText(box, text) {
    if (box.value !== text) box.value = text;
    if (box.size !== text.length) box.size = text.length || 1;
  }

  function setField(field, text) {
    if (field.type === "checkbox") return (field.checked = text === "1");
    if (field.type !== "text") return (field.value = text);
    if (edited.has(field)) return;
    // Refused text stays in the box that it was typed in, so that it can be mended.
    const refused = lab.gate.refused[field.name];
    lab.setAttribute(field, "aria-invalid", refused === undefined ? null : "true");
    setText(field, refused ?? text);
  }

  function show(reply) {
    values = reply.values;
    lab.sliders.show(reply);
    for (const field of all("#page [name]:not([type=range])")) {
      if (field.name in values && !lab.gate.isPending(field.name)) setField(field, values[field.name]);
    }
    for (const tab of all("[role=tab]")) lab.setAttribute(tab, "aria-selected", tab.dataset.value === values.view);
    for (const button of all("[data-preset]")) {
      lab.setAttribute(button, "aria-pressed", button.dataset.preset === values.preset);
    }
    for (const button of all("[data-layer]")) {
      const isOn = reply.layers[button.dataset.layer];
      button.toggleAttribute("hidden", isOn === undefined);
      lab.setAttribute(button, button.matches(".opener") ? "aria-expanded" : "aria-pressed", Boolean(isOn));
    }
    for (const button of all("[data-on]")) {
      const isOn = button.classList.toggle("active", values[button.dataset.value] === "1");
      lab.setText(button, isOn ? button.dataset.on : button.dataset.off);
    }
  }

  on("input", "[type=text]", (box) => edited.add(box));
  on("focusin", "[type=text]", (box) => box.name !== "formula" && box.select());
  on("focusout", "[type=text]", (box) => edited.delete(box));
  on("change", "[type=text]", (box) => {
    edited.delete(box);
    lab.gate.change(box.name, box.value.slice(0, 1000));
  });
  on("keydown", "[type=text]", (box, { key }) => {
    if (key !== "Escape") return;
    edited.delete(box);
    delete lab.gate.refused[box.name];
    setField(box, values[box.name] ?? "");
  });
  on("change", "[type=checkbox][name]", (box) => lab.gate.change(box.name, Number(box.checked)));
  on("change", "select[name]", (menu) => lab.gate.change(menu.name, menu.value));
  on("click", "[data-key]", (button, { detail: clicks }) => {
    if (clicks > 1 && button.closest("#lesson")) return; // the first has put another button here
    lab.gate.press(button.dataset.key, button.dataset.value);
    button.closest("dialog")?.close();
    if (button.dataset.show) lab.arrangement.bringIntoSight(lab.byId(button.dataset.show));
  });

  return {
    show,
    value: (name) => values[name],
    hasBox: (name) => boxesOf(name).length > 0,
    // What a slider has just sent.
    preview(name, text) {
      for (const box of boxesOf(name)) {
        edited.delete(box);
        setText(box, text);
      }
    },
  };
})();
