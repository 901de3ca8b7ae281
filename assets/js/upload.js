// A visitor's data stay in this tab. The file travels only when it must be read, and after that
// only its two columns do, as the server packed them.
lab.upload = (() => {
  const VIEW = "data";
  const linked = (name) => new URLSearchParams(lab.gate.link ?? "").get(name);
  let file = lab.stored.get("file"), kept = lab.stored.get("kept");
  let accepted = file; // the last file that held a table
  let isUnread = true;
  let isOther = Boolean(lab.stored.get("other")); // the file has yet to replace the kept columns

  function use(content) {
    // With nothing open before, the link's choices were made for this very file.
    isOther = Boolean(accepted || kept || linked("example") === "1");
    [file, isUnread] = [content, true];
    lab.gate.changeAll([isOther ? ["other_file", ""] : ["example", "0"]]);
  }

  function store() {
    lab.stored.set("file", "");
    lab.stored.set("other", isOther ? "AA==" : "");
    const isKept = lab.stored.set("kept", kept);
    if (lab.stored.set("file", accepted) && isKept) return;
    const lost = isKept ? "its fit, but not the file" : "nothing of it";
    setTimeout(() => lab.alerts.show([`This file is so large that a reload will keep ${lost}.`], ["file"]), 500);
  }

  const open = (blob) => lab.sharing.read(blob, lab.byId("file").dataset, use);

  lab.on("change", "#file", (chooser) => lab.sharing.readChosen(chooser, use));
  lab.on("paste", "#paste", (_, event) => {
    event.preventDefault();
    open(new Blob([event.clipboardData.getData("text/plain")]));
  });
  lab.on("change", "#paste", (box) => box.value && open(new Blob([box.value])));
  lab.on("click", "#example", () => {
    [file, accepted, kept, isOther] = ["", "", "", false];
    store();
    lab.gate.changeAll([["apply", "column_x=&column_y="], ["other_file", ""], ["apply", "example=1&log_x=1&log_y=0"]]);
  });

  return {
    get isInUse() {
      return linked("view") === VIEW;
    },
    neededFor(changes) {
      const rereads = lab.byId("file").dataset.rereads.split(" ");
      isUnread ||= changes.some(([key]) => rereads.includes(key));
      const view = changes.filter(([key]) => key === "view").at(-1)?.[1] ?? linked("view");
      if (view !== VIEW) return null;
      const sent = isUnread && file ? { content: file, is_other: isOther } : { kept };
      return { ...sent, has_file: Boolean(file), has_kept: Boolean(kept) };
    },
    // True if the file gave no columns, so that the earlier ones should be drawn.
    accept(sent, columns) {
      const hasChanged = accepted !== sent?.content || (columns && columns !== kept);
      kept = columns || kept;
      if (!sent?.content) return false;
      accepted = sent.content;
      if (file === accepted) [isUnread, isOther] = [false, isOther && !columns];
      if (hasChanged) store();
      return Boolean(kept && !columns);
    },
    // A refused file gives way to the last good one, and a refused choice to the last reading.
    reject(sent) {
      if (sent?.content === file) [file, isUnread, isOther] = [accepted, false, false];
      else if (sent?.kept) kept = "";
    },
  };
})();
