// A play button runs a value from 1 to its end, one step at a time.
(() => {
  let timer = null, playing = null;

  function stop() {
    clearTimeout(timer);
    playing.textContent = "Play";
    playing = null;
  }

  lab.on("click", "[data-play]", (button) => {
    if (playing) return stop();
    const name = button.dataset.play, pace = Number(button.dataset.pace);
    const isCalm = matchMedia("(prefers-reduced-motion)").matches;
    let value = 0;
    [playing, button.textContent] = [button, "Stop"];
    (function step() {
      const highest = lab.sliders.highest(name);
      if (!lab.gate.isAnswering) {
        const wasInterrupted = value && Number(lab.controls.value(name)) !== value;
        if (value >= highest || wasInterrupted || !button.offsetParent) return stop();
        lab.gate.change(name, ++value, true);
      }
      // A long run speeds up, once its first steps have shown the idea.
      timer = setTimeout(step, isCalm ? 1200 : Math.max(80, pace / Math.sqrt(highest > 25 ? value || 1 : 1)));
    })();
  });
})();
