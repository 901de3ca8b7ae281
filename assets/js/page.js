// Put a reply on the page.
lab.page = (() => {
  const { byId } = lab;
  const CONNECTION = {
    good: "",
    busy: "The server is busy. Trying again…",
    lost: "The server is not answering. Your settings are kept; reconnecting…",
  };
  const CARRIED = ["share-content", "reading-report"]; // slots that only some replies fill
  const written = new WeakMap();
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  let theme = new URLSearchParams(location.search).get("theme");
  let unpainted = [], invalid = [], addressTimer, paintTimer;

  function applyTheme() {
    const isDark = theme === "dark" || (theme !== "light" && prefersDark.matches);
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  }
  applyTheme();
  prefersDark.addEventListener("change", () => (applyTheme(), lab.plots.redrawAll()));

  // The server has escaped this markup. Keyboard focus survives its replacement.
  function fill(element, markup) {
    if (written.get(element) === markup) return;
    const buttons = () => [...element.querySelectorAll("button:enabled")];
    const focused = buttons().indexOf(document.activeElement);
    written.set(element, markup);
    element.innerHTML = markup;
    if (focused >= 0) (buttons()[focused] ?? buttons()[0])?.focus({ preventScroll: true });
  }

  // Bring what a lesson's step talks about into sight, under the lesson itself.
  function showEvidence() {
    const main = document.querySelector("main");
    const evidence = byId(document.querySelector("[data-look]")?.dataset.look);
    main.scrollTop = 0;
    main.style.scrollPaddingTop = `${byId("lesson").offsetHeight + 16}px`;
    evidence?.closest(".panel, .table-panel")?.scrollIntoView({ block: "nearest" });
  }

  function paint(reply) {
    // A sharper picture changes nothing else: what was refused stays refused.
    if (reply.isSharper) reply.invalid = invalid;
    if (!reply.isSharper || reply.alerts.length) lab.alerts.follow(reply);
    invalid = reply.invalid ?? [];
    if (!reply.figures) return;
    theme = reply.values.theme;
    applyTheme();
    const wasUnfolded = document.body.classList.contains("unfolded");
    document.body.classList.remove("starting");
    for (const [mode, isOn] of Object.entries(reply.modes)) document.body.classList.toggle(mode, isOn);
    document.documentElement.toggleAttribute("data-present", reply.modes.present);
    const hasTurned = reply.slots.lesson !== (written.get(byId("lesson")) ?? "");
    for (const [id, markup] of Object.entries(reply.slots)) fill(byId(id), markup);
    for (const element of document.querySelectorAll(".optional")) {
      element.toggleAttribute("hidden", reply.hidden.includes(element.id));
    }
    for (const control of document.querySelectorAll(".control")) {
      control.inert = reply.disabled.includes(control.id);
    }
    if (reply.modes.unfolded && !wasUnfolded) byId("more").open = true;
    if (hasTurned) showEvidence();
    lab.controls.show(reply);
    lab.plots.show(reply.figures);
    // Safari limits how often the address may be replaced.
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", lab.page.address()), 150);
  }

  function paintNewest() {
    clearTimeout(paintTimer);
    const replies = unpainted.splice(0);
    // A reply that was overtaken is skipped, unless it alone carries something.
    const matters = (reply) => reply === replies.at(-1) || reply.alerts.length || CARRIED.some((slot) => reply.slots?.[slot]);
    replies.filter(matters).forEach(paint);
    if (lab.gate.isIdle) document.body.dataset.settled = "";
  }

  return {
    fill,
    address: () => location.origin + location.pathname + (lab.gate.link && `?${lab.gate.link}`),
    paintSoon(reply) {
      if (reply.file) lab.sharing.save(reply.file);
      unpainted.push(reply);
      // If another request is about to leave, it goes first: the server then works while we paint.
      if (lab.gate.isIdle) paintNewest();
      else paintTimer = setTimeout(paintNewest, 50);
    },
    requestLeaves: () => setTimeout(paintNewest),
    showBusy(isBusy) {
      const bar = byId("progress");
      bar.getAnimations().forEach((animation) => animation.cancel());
      if (!isBusy) return;
      delete document.body.dataset.settled;
      const growth = matchMedia("(prefers-reduced-motion)").matches ? [1, 1] : [0.1, 0.95];
      const frames = growth.map((share) => ({ transform: `scaleX(${share})` }));
      bar.animate(frames, { delay: 300, duration: 2500, easing: "ease-out", fill: "forwards" });
    },
    showConnection: (state) => fill(byId("connection"), CONNECTION[state]),
  };
})();
