// Put a reply on the page.
lab.page = (() => {
  const { byId } = lab;
  const CONNECTION = {
    good: "",
    busy: "The server is busy. Trying again…",
    lost: "The server is not answering. Your settings are kept; reconnecting…",
    signedOut: 'You seem to be signed out. Your settings are kept. <button type="button" id="reload">Reload</button>',
  };
  const CARRIED = ["share-content", "reading-report"]; // slots that only some replies fill
  const written = new WeakMap();
  let unpainted = [], paintTimer;

  // The server has escaped this markup. Keyboard focus survives its replacement.
  function fill(element, markup) {
    if (written.get(element) === markup) return;
    const focused = element.contains(document.activeElement) && document.activeElement.dataset;
    written.set(element, markup);
    element.innerHTML = markup;
    if (!focused) return;
    const buttons = [...element.querySelectorAll("button:enabled")];
    const same = buttons.find(({ dataset }) => ["key", "act", "value"].every((name) => dataset[name] === focused[name]));
    (same ?? element.querySelector("[tabindex]") ?? element.querySelector(".primary") ?? buttons[0])?.focus({ preventScroll: true });
  }

  const settle = () => lab.gate.isIdle && !unpainted.length && (document.body.dataset.settled = "");

  function paint(reply) {
    // A sharper picture changes nothing else, so a message stays.
    if (!reply.isSharper || reply.alerts.length) lab.alerts.follow(reply);
    if (!reply.figures) return settle();
    const wasUnfolded = document.body.classList.contains("unfolded");
    for (const [mode, isOn] of Object.entries({ ...reply.modes, starting: false })) document.body.classList.toggle(mode, isOn);
    document.documentElement.toggleAttribute("data-present", reply.modes.present);
    const lessonPlace = () => document.querySelector("[data-place]")?.dataset.place, placeBefore = lessonPlace();
    for (const [id, markup] of Object.entries(reply.slots)) {
      if (id !== "model-name" || !lab.gate.isPending("model")) fill(byId(id), markup);
    }
    for (const element of lab.all(".optional, [data-for]")) {
      element.toggleAttribute("hidden", reply.hidden.includes(element.dataset.for ?? element.id));
    }
    for (const control of lab.all(".control")) control.toggleAttribute("inert", reply.disabled.includes(control.id));
    if (reply.modes.unfolded && !wasUnfolded) byId("more").open = true;
    lab.controls.show(reply);
    lab.arrangement.follow(reply, lessonPlace() !== placeBefore);
    lab.theme.follow(reply.values.theme);
    lab.plots.show(reply.figures, settle);
  }

  function paintNewest() {
    clearTimeout(paintTimer);
    const replies = unpainted.splice(0);
    // A reply that was overtaken is skipped, unless it alone carries something.
    const matters = (reply) => reply === replies.at(-1) || reply.alerts.length || CARRIED.some((slot) => reply.slots?.[slot]);
    const changed = replies.flatMap((reply) => reply.changed);
    replies.filter(matters).forEach((reply) => paint({ ...reply, changed }));
  }

  lab.on("click", "#reload", () => location.reload());

  return {
    fill,
    settle,
    paintSoon(reply) {
      unpainted.push(reply);
      // If another request is about to leave, it goes first: the server then works while we paint.
      if (lab.gate.isIdle) paintNewest();
      else paintTimer = setTimeout(paintNewest, 50);
    },
    requestLeaves: () => setTimeout(paintNewest),
    showBusy(isBusy) {
      const bar = byId("progress");
      bar.getAnimations().forEach((animation) => animation.cancel());
      bar.hidden = !isBusy;
      if (!isBusy) return;
      delete document.body.dataset.settled;
      const growth = matchMedia("(prefers-reduced-motion)").matches ? [1, 1] : [0.1, 0.95];
      const frames = growth.map((share) => ({ transform: `scaleX(${share})` }));
      bar.animate(frames, { delay: 300, duration: 2500, easing: "ease-out", fill: "forwards" });
    },
    showConnection: (state) => fill(byId("connection"), CONNECTION[state]),
  };
})();
