// A play button runs a slider from its start to its end, one step at a time.
(() => {
  let timer = null;

  function stop(button) {
    clearTimeout(timer);
    timer = null;
    button.textContent = "Play";
  }

  lab.on("click", "[data-play]", (button) => {
    if (timer) return stop(button);
    const name = button.dataset.play;
    const slider = document.querySelector(`[type=range][name=${name}]`);
    const isCalm = matchMedia("(prefers-reduced-motion)").matches;
    let value = 0;
    (function step() {
      if (!lab.gate.isAnswering) {
        const wasInterrupted = value && Number(lab.controls.value(name)) !== value;
        if (value >= slider.max || wasInterrupted || !slider.checkVisibility()) return stop(button);
        lab.gate.change(name, ++value, true);
      }
      button.textContent = "Stop";
      timer = setTimeout(step, isCalm ? 1200 : Math.max(80, 700 / Math.sqrt(value || 1)));
    })();
  });
})();
