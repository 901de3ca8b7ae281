// Dash asks only once for each part of the page, and waits for ever if one is dropped.
(() => {
  const PAUSE = 1000, PATIENCE = 15000, MOST_RELOADS = 3;
  const pause = (attempt) => new Promise((done) => setTimeout(done, PAUSE * Math.min(2 ** attempt, 8)));
  const fetchOnce = window.fetch;

  async function fetchUntilAnswered(address, options) {
    for (let attempt = 0; ; attempt++) {
      try {
        const response = await fetchOnce(address, { ...options, signal: AbortSignal.timeout(PATIENCE * (attempt + 1)) });
        await response.clone().arrayBuffer(); // it may be cut off part of the way
        if (response.status < 500) return response;
      } catch {
        // The network, or the server, may be back in a moment.
      }
      await pause(attempt);
    }
  }
  window.fetch = (address, options) => (/_dash-(layout|dependencies)$/.test(address) ? fetchUntilAnswered : fetchOnce)(address, options);

  // Scripts must run in order, so a missing one takes a reload.
  async function reloadFor({ target }) {
    const reloads = history.state?.reloads ?? 0;
    if (!target.matches?.("footer script, [rel=stylesheet]") || reloads >= MOST_RELOADS) return;
    await pause(reloads);
    history.replaceState({ reloads: reloads + 1 }, "");
    location.reload();
  }
  addEventListener("error", reloadFor, true);
})();
