// A visitor's data stay here in the browser, and go with each request that needs them.
lab.upload = (() => {
  const VIEW = "data";
  let current = null, accepted = null;

  function use(upload) {
    current = upload;
    if (upload.content) lab.gate.refresh();
    else lab.gate.change("example", 1);
  }

  function open(blob) {
    const { limit, refusal } = lab.byId("file").dataset;
    if (blob.size > limit) return lab.alerts.show([refusal]);
    if (!blob.size) return lab.alerts.show(["The file is empty."]);
    const reader = new FileReader();
    reader.onload = () => use({ content: reader.result.slice(reader.result.lastIndexOf(",") + 1) });
    reader.onerror = () => lab.alerts.show(["The browser could not read that file."]);
    reader.readAsDataURL(blob);
  }

  lab.on("change", "#file", (chooser) => {
    if (chooser.files.length) open(chooser.files[0]);
    chooser.value = ""; // so that the same file, mended, can be opened again
  });
  lab.on("paste", "#paste", (_, event) => {
    event.preventDefault();
    open(new Blob([event.clipboardData.getData("text/plain")]));
  });
  lab.on("change", "#paste", (box) => box.value && open(new Blob([box.value])));
  lab.on("click", "#example", () => use({ content: "" }));
  lab.on("change", "[name^=column]", () => {
    const [x, y] = ["x", "y"].map((axis) => Number(lab.byId(`column_${axis}-input`).value));
    use({ content: current?.content ?? "", x, y });
  });

  return {
    neededFor(changes) {
      const opensView = changes.some(([key, value]) => key === "view" && value === VIEW);
      return opensView || new URLSearchParams(lab.gate.link).get("view") === VIEW ? current : null;
    },
    accept: (sent) => (accepted = sent),
    // A refused file gives way to the last good one.
    reject(sent) {
      if (accepted === sent) accepted = null;
      if (current === sent) current = accepted;
    },
  };
})();
