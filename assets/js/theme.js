// Light or dark is this browser's own choice. A link sets it only if its author typed `theme=`.
lab.theme = (() => {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  let linked = new URLSearchParams(location.search).get("theme") ?? "auto";
  let own = atob(lab.stored.get("theme", "localStorage")) || "auto";

  function apply() {
    const theme = linked === "auto" ? own : linked, menu = lab.byId("theme-input");
    if (menu && menu.value !== theme) menu.value = theme;
    const shown = theme === "dark" || (theme !== "light" && prefersDark.matches) ? "dark" : "light";
    if (document.documentElement.dataset.theme === shown) return;
    document.documentElement.dataset.theme = shown;
    lab.plots.redrawAll();
  }

  apply();
  prefersDark.addEventListener("change", apply);
  lab.on("change", "#theme-input", (menu) => {
    if (linked !== "auto") lab.gate.change("theme", (linked = "auto"));
    lab.stored.set("theme", btoa((own = menu.value)), "localStorage");
    apply();
  });

  return {
    follow(theme) {
      if (!lab.gate.isPending("theme")) linked = theme;
      apply();
    },
  };
})();
