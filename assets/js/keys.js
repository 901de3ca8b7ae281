// Keys for presenting. Letters work only in presenter mode, so that they surprise nobody.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // A clicker sends PageUp and PageDown, which must work whatever was touched last.
  const isTyping = target.matches("[type=text], textarea") && !key.startsWith("Page");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (isTyping && key === "Escape") target.blur();
  if (isTyping || hasModifier || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const isPresenting = document.body.classList.contains("present");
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
    lab.gate.change("turn", direction);
  } else {
    const act = {
      n: () => lab.gate.change("new_sample", ""),
      h: () => lab.gate.change("toggle", "hide"),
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

// After the pointer has used a slider, the arrows belong to the presentation again.
lab.on("pointerup", ".present [type=range]", (slider) => slider.blur());
