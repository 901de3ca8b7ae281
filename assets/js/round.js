// A round in which everyone fits a sample. A student has a frame for each model, and a slider.
lab.round = (() => {
  const { byId } = lab;
  let frames = [];

  function draw() {
    const slider = byId("round-slider"), { figures, slots } = frames[slider.value];
    slider.style.setProperty("--share", slider.value / (slider.max || 1) || 0);
    for (const [id, markup] of Object.entries(slots)) lab.page.fill(byId(id), markup);
    slider.setAttribute("aria-valuetext", byId("round-model").textContent);
    byId("round").classList.toggle("paired", "round-error-plot" in figures);
    lab.plots.show(figures, lab.page.settle);
  }

  lab.on("input", "#round-slider", draw);

  return {
    show(given, chosen) {
      frames = given ?? [];
      document.body.classList.toggle("in-round", frames.length > 0);
      document.body.classList.toggle("choosing", "round-model" in (frames[0]?.slots ?? {}));
      if (!frames.length) return;
      Object.assign(byId("round-slider"), { max: frames.length - 1, value: chosen ?? 0 });
      draw();
    },
    get chosen() {
      return Number(byId("round-slider").value);
    },
  };
})();
