// The address bar and the history. A jump, such as a preset or a reset, is an entry; a drag is none.
lab.address = (() => {
  const UNSENT = "unsent", SHARED = "shared";
  const DELAY = 150; // milliseconds; Safari limits how often the address may be replaced
  const base = () => location.origin + location.pathname;
  // A long link travels in the fragment, which no server sees.
  const read = () => [location.search.slice(1), location.hash.includes("=") && location.hash.slice(1)].filter(Boolean).join("&");
  let place = location.search + location.hash, timer;

  addEventListener("popstate", () => {
    clearTimeout(timer);
    place = location.search + location.hash;
    lab.gate.open(read());
  });

  // What the server has refused, or has yet to confirm, is in no address, so it waits here for a reload.
  addEventListener("pagehide", () => {
    const { link, changes } = lab.gate.unconfirmed;
    const kept = { href: location.href, link, changes: [...Object.entries(lab.gate.refused), ...changes] };
    const isNeeded = kept.changes.length || location.href !== base() + place;
    lab.stored.write(UNSENT, isNeeded ? kept : null);
  });

  lab.on("change", "[data-addresses]", (menu) => {
    lab.stored.write(SHARED, menu.value);
    document.querySelector(`[data-open=${menu.closest("dialog").id}]`).click();
  });

  return {
    base,
    // The one that phones are given, which the teacher may choose among the machine's own.
    shared: () => lab.stored.read(SHARED) ?? base(),
    full: () => base() + place,
    // The link that the page opens with, and any changes to make to it.
    opening() {
      const kept = lab.stored.read(UNSENT);
      lab.stored.write(UNSENT, null);
      return kept?.href === location.href ? kept : { link: read(), changes: [] };
    },
    clear() {
      clearTimeout(timer);
      history.replaceState(null, "", base() + (place = ""));
    },
    follow(reply) {
      if (!("place" in reply)) return;
      clearTimeout(timer);
      place = reply.place;
      // An embed shares its history with the page around it.
      if (reply.jumped_from !== null && reply.jumped_from !== place && !reply.modes.embed) {
        history.replaceState(null, "", base() + reply.jumped_from);
        history.pushState(null, "", base() + place);
      } else {
        timer = setTimeout(() => history.replaceState(null, "", base() + place), DELAY);
      }
    },
  };
})();
