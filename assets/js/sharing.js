// Copy text, and save files and pictures.
lab.sharing = {
  save({ name, text, base64 }) {
    const content = text ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  },

  // `promised` may take a while, but the browser must be asked during the click.
  async copy(button, promised) {
    try {
      const blob = promised.then((text) => new Blob([text], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    } catch {
      // navigator.clipboard exists only on HTTPS, and a classroom server has plain HTTP.
      const box = Object.assign(document.createElement("textarea"), { value: await promised, readOnly: true });
      box.style.cssText = "position: fixed; opacity: 0";
      button.after(box);
      box.select();
      const isCopied = document.execCommand("copy");
      box.remove();
      button.focus();
      if (!isCopied) return prompt("The browser would not copy this. Copy it from here.", box.value);
    }
    button.dataset.label ??= button.textContent;
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = button.dataset.label), 1500);
  },

  // Give a file's content, in base64, to `use`.
  read(blob, { limit, refusal }, use) {
    if (blob.size > limit) return lab.alerts.show([refusal]);
    if (!blob.size) return lab.alerts.show(["The file is empty."]);
    const reader = new FileReader();
    reader.onload = () => use(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = () => lab.alerts.show(["The browser could not read that file."]);
    reader.readAsDataURL(blob);
  },
  readChosen(chooser, use) {
    if (chooser.files.length) lab.sharing.read(chooser.files[0], chooser.dataset, use);
    chooser.value = ""; // so that the same file, mended, can be opened again
  },
};

// What it showed last time may hold a truth that has since been hidden.
lab.on("click", "[data-open=share]", () => lab.page.fill(lab.byId("share-content"), ""));
lab.on("click", "[data-wants]", (button) => lab.gate.want(button.dataset.wants).then(lab.sharing.save));

lab.on("click", "[data-image]", async (button) => {
  const format = button.dataset.image, part = button.closest(".panel").dataset.plot;
  const { name, figure } = await lab.gate.want("figure", { part }), { width, height } = figure.layout;
  await lab.plots.loaded();
  Plotly.downloadImage(figure, { format, filename: name, width, height, scale: format === "png" ? 3 : 1 });
});

lab.on("click", "[data-copies]", (button) => {
  const { copies, part } = button.dataset;
  lab.sharing.copy(button, lab.gate.want(copies, { part }).then(({ text }) => text));
});

lab.on("change", "#embed-controls", () => {
  const code = lab.byId("embed-code"), ticked = [...lab.all("#embed-controls :checked")];
  code.value = code.dataset.before + ticked.map(({ value }) => value) + code.dataset.after;
});
lab.on("click", "#copy-embed", (button) => lab.sharing.copy(button, Promise.resolve(lab.byId("embed-code").value)));

lab.on("change", "#roster", (chooser) => {
  chooser.closest("dialog").close();
  lab.sharing.readChosen(chooser, async (roster) => {
    await lab.gate.confirmed();
    lab.sharing.save(await lab.gate.want("homework", { roster, part: lab.gate.link }));
  });
});

// The link is copied once it holds whatever was typed last.
lab.on("click", "#copy-link", (button) => lab.sharing.copy(button, lab.gate.confirmed().then(lab.address.full)));
