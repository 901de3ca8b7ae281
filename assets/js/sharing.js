// Copy the link, and save files and pictures.
lab.sharing = {
  save({ name, text }) {
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  },
};

// What it showed last time may hold a truth that has since been hidden.
lab.on("click", "[data-open=share]", () => lab.page.fill(lab.byId("share-content"), ""));
lab.on("click", "[data-wants]", (button) => lab.gate.want(button.dataset.wants));

lab.on("click", "[data-image]", (button) => {
  lab.plots.download(button.closest(".panel").querySelector(".plot"), button.dataset.image);
});

// The link is copied once it holds whatever was typed last.
lab.on("click", "#copy-link", async (button) => {
  const link = lab.gate.confirmed().then(lab.address.full);
  try {
    const blob = link.then((text) => new Blob([text], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    // navigator.clipboard exists only on HTTPS, and a classroom server has plain HTTP.
    const box = Object.assign(document.createElement("textarea"), { value: await link, readOnly: true });
    box.style.cssText = "position: fixed; opacity: 0";
    document.body.append(box);
    box.select();
    const isCopied = document.execCommand("copy");
    box.remove();
    button.focus();
    if (!isCopied) return lab.alerts.show(["The browser would not copy. Copy the address bar instead."]);
  }
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy link"), 1500);
});
