// Keep base64 text through a reload, by default in this tab alone. The browser allows about five million
// characters, so each holds two bytes.
lab.stored = (() => {
  const CHUNK = 8192;
  const keyOf = (name) => `lab:${location.pathname}:${name}`;

  function packed(base64) {
    const text = atob(base64), units = new Uint16Array(Math.ceil(text.length / 2));
    const bytes = new Uint8Array(units.buffer);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return (text.length % 2) + asText(units);
  }

  function unpacked(text) {
    const units = new Uint16Array(text.length - 1).map((_, at) => text.charCodeAt(at + 1));
    return btoa(asText(new Uint8Array(units.buffer, 0, units.byteLength - Number(text[0]))));
  }

  function asText(codes) {
    let text = "";
    for (let at = 0; at < codes.length; at += CHUNK) text += String.fromCharCode(...codes.subarray(at, at + CHUNK));
    return text;
  }

  // Storage may be full, or forbidden, as it is in some iframes.
  function get(name, storage = "sessionStorage") {
    try {
      return unpacked(window[storage].getItem(keyOf(name)) ?? "0");
    } catch {
      return "";
    }
  }

  function set(name, base64, storage = "sessionStorage") {
    try {
      window[storage].removeItem(keyOf(name));
      if (base64) window[storage].setItem(keyOf(name), packed(base64));
      return true;
    } catch {
      return !base64;
    }
  }

  // The same for any value that JSON can hold. Null removes.
  const values = (storage) => ({
    read: (name) => JSON.parse(decodeURIComponent(atob(get(name, storage))) || "null"),
    write: (name, value) => set(name, value === null ? "" : btoa(encodeURIComponent(JSON.stringify(value))), storage),
  });

  return { get, set, ...values("sessionStorage"), lasting: values("localStorage") };
})();
