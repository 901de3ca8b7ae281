// Where things stand: controls in their holders, menus and sheets, and what is scrolled to.
lab.arrangement = (() => {
  const { on, all, byId } = lab;
  const main = () => document.querySelector("main");
  let arranged = null;

  // The stylesheet decides which holders are in sight, and the controls follow.
  function placeControls() {
    const holders = [...all("[data-holds]")].filter((holder) => holder.offsetParent);
    for (const control of all("main .control, #dock .control")) {
      const place = holders.find((holder) => holder.dataset.holds === control.id) ?? byId("toolbar");
      if (control.parentElement !== place) place.append(control);
    }
  }

  const sizes = new ResizeObserver(() => {
    placeControls();
    main().style.setProperty("--above", `${byId("above").offsetHeight}px`);
  });

  // Only `main` scrolls. `scrollIntoView` would also scroll a page that embeds the lab.
  function bringIntoSight(element) {
    const box = (element?.closest(".card") ?? element)?.getBoundingClientRect();
    if (!box?.height) return;
    const { top, bottom } = main().getBoundingClientRect();
    main().scrollTop += Math.min(box.top - top - 8, Math.max(0, box.bottom - bottom + 8));
  }

  function follow(reply, hasTurned) {
    if (arranged === null) [main(), byId("above")].forEach((element) => sizes.observe(element));
    const { view, fill } = reply.values, before = arranged?.view;
    const now = { view, fill, modes: reply.modes, closed: reply.hidden.filter((id) => id.endsWith("-section")) };
    if (JSON.stringify(now) !== JSON.stringify(arranged)) {
      for (const card of all("[data-plot]")) card.classList.toggle("fills", card.dataset.plot === fill);
      placeControls();
      const opened = arranged?.closed.find((id) => !reply.hidden.includes(id));
      if (view === before && reply.changed.includes("layers")) bringIntoSight(byId(opened));
    }
    arranged = now;
    if (view !== before || hasTurned || reply.changed.includes("open_example")) main().scrollTop = 0;
    const showEvidence = () => bringIntoSight(byId(document.querySelector("[data-look]")?.dataset.look));
    if (hasTurned) requestAnimationFrame(() => setTimeout(showEvidence)); // once the graphs have their heights
    if (document.querySelector("#dock [hidden] :checked")) document.querySelector("#dock label:not([hidden]) input")?.click();
  }

  function toggle(mode, isOn) {
    isOn = document.body.classList.toggle(mode, isOn);
    all(`[data-toggles=${mode}]`).forEach((button) => button.setAttribute("aria-expanded", isOn));
  }

  function closeMenus(except) {
    all(".menu[open]").forEach((menu) => menu.contains(except) || (menu.open = false));
    for (const mode of ["with-tabs", "with-tools"]) except?.closest(`[data-toggles=${mode}]`) || toggle(mode, false);
  }

  on("click", "[data-toggles]", (button) => toggle(button.dataset.toggles));
  on("click", "body", (_, { target }) => target.isConnected && closeMenus(target));
  on("focusout", ".menu[open]", (menu, { relatedTarget }) => relatedTarget && !menu.contains(relatedTarget) && (menu.open = false));
  on("keydown", ".menu[open]", (menu, event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    closeMenus(null);
    menu.firstChild.focus();
  });
  on("click", "[data-open]", ({ dataset }) => byId(dataset.open).open || byId(dataset.open).showModal());
  on("click", "dialog", (dialog, { clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });

  return { follow, bringIntoSight, toggle };
})();
