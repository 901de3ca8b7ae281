// The alert that says why something was refused.
lab.alerts = (() => {
  const READING_TIME = 8000; // milliseconds
  let about = [], shownAt = 0, timer;

  function show(alerts, names = [], isRemark = false) {
    clearTimeout(timer);
    [about, shownAt] = [names, performance.now()];
    const line = (text) => Object.assign(document.createElement("p"), { textContent: text });
    lab.byId("alert").classList.toggle("remark", isRemark);
    lab.byId("alert").replaceChildren(...alerts.map(line));
  }

  lab.on("click", "#alert", () => show([]));

  return {
    show,
    follow({ alerts, invalid, changed, is_remark }) {
      // The click that leaves a box sends its bad value and then a change of its own, which must
      // not wipe the message before it is read.
      const isSettled = !about.length || changed.some((name) => about.includes(name));
      if (alerts.length || isSettled) return show(alerts, invalid, is_remark);
      clearTimeout(timer);
      timer = setTimeout(() => show([]), shownAt + READING_TIME - performance.now());
    },
  };
})();
