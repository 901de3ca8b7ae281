// Keys for presenting. Letters work only in presenter mode, so that they surprise nobody.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // A clicker sends PageUp and PageDown, which must work whatever was touched last.
  const isTyping = target.matches("[type=text], textarea") && !key.startsWith("Page");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  // Once a value is typed, the keys belong to the presentation again.
  const isPresenting = document.body.classList.contains("present");
  if (isTyping && (key === "Escape" || (key === "Enter" && isPresenting && target.type === "text"))) target.blur();
  if (event.repeat && key === "Enter" && target.closest("#lesson")) return event.preventDefault();
  if (isTyping || hasModifier || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const direction = { ArrowRight: 1, ArrowLeft: -1, PageDown: 1, PageUp: -1 }[key];

  if (key === "Escape" && document.body.classList.contains("filled")) {
    lab.gate.change("fill", lab.controls.value("fill"));
  } else if (!isPresenting) {
    if (!target.matches("[role=tab]") || !key.startsWith("Arrow") || !direction) return;
    const tabs = [...target.parentElement.children];
    const next = tabs.at((tabs.indexOf(target) + direction) % tabs.length);
    next.focus();
    next.click();
  } else if (key.startsWith("Arrow") && target.matches("[type=range], select")) {
    return;
  } else if (direction) {
    if (!event.repeat || !document.body.classList.contains("guided")) lab.gate.press("turn", direction);
  } else if (/^[1-8]$/.test(key)) {
    lab.all("#lesson .answers button")[key - 1]?.click();
  } else {
    const act = {
      n: () => lab.gate.press("new_sample"),
      h: () => lab.gate.press("toggle", "hide"),
      k: () => lab.gate.press("pin"),
      c: () => lab.arrangement.toggle("with-controls"),
      arrowup: () => lab.sliders.step("model", 1),
      arrowdown: () => lab.sliders.step("model", -1),
      p: () => lab.gate.change("present", 0),
      escape: () => lab.gate.change("present", 0),
    }[key.toLowerCase()];
    if (!act) return;
    act();
  }
  event.preventDefault();
});

// Likewise after the pointer has used a slider or a menu.
lab.on("change", ".present select:hover", (menu) => menu.blur());
lab.on("pointerup", ".present [type=range]", (slider) => slider.blur());
