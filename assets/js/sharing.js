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
  const container = button.closest(".panel").querySelector(".plot");
  const format = button.dataset.image;
  lab.plots.redrawAll();
  Plotly.downloadImage(container.firstChild, { format, filename: container.id, scale: format === "png" ? 3 : 1 });
});

// navigator.clipboard exists only on HTTPS, and a classroom server has plain HTTP.
lab.on("click", "#copy-link", (button) => {
  const box = Object.assign(document.createElement("textarea"), { value: lab.page.address(), readOnly: true });
  box.style.cssText = "position: fixed; opacity: 0";
  document.body.append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  button.focus();
  if (!isCopied) return lab.alerts.show(["The browser would not copy. Copy the address bar instead."]);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy link"), 1500);
});
