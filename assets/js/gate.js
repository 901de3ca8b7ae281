// Keep one request in flight. Left alone, Dash would send one for every step of a drag and drop
// each reply as the next was sent, so that nothing would paint until the drag ended.
// A provisional picture is asked for again until it is final. The server works only while it is
// asked, so a newer change, or leaving the page, ends that work.
lab.gate = (() => {
  const MOST_CHANGES = 16;
  const FIRST_RETRY = 250, LAST_RETRY = 4000, FIRST_PATIENCE = 15000, TURN_PATIENCE = 300000, LATE = 1000; // milliseconds

  const LESSON_MOVES = ["turn", "predict"];

  let link = null; // the last good state
  let waiting = []; // changes not yet sent, as [key, value]
  let refused = {}; // text that is still in its box, which a later change may make good
  let answered = []; // to call once no change is outstanding
  let wants = []; // downloads not yet asked for, as { asked, deliver }
  let wanted = null; // the one in flight
  let isStale = false; // the picture needs a request even with no change
  let dragFrom = null;
  let inFlight = null;
  let refusal = null; // the alerts of a reply with no picture, kept for the picture that follows
  let isProvisional = false;
  let postponed = []; // those that wait for the final numbers
  let turn = 0; // how often the picture on screen has been asked for again
  let lastId = 0, failures = 0, waits = 0, sentAt = 0, timer;

  function send() {
    if (lab.classroom.isFollowing) return (waiting = []);
    const isNew = waiting.length > 0 || isStale;
    if (inFlight && !(inFlight.turn && isNew)) return; // only sharpening gives way
    if (!isNew && !wants.length && !postponed.length && !(isProvisional && dragFrom === null)) return;
    if (waiting.length) postponed = stillWanted(postponed);
    const changes = waiting.splice(0, MOST_CHANGES);
    wanted = waiting.length ? null : (wants.shift() ?? (changes.length ? null : postponed[0]));
    isStale = false;
    turn = isNew || !(isProvisional || wanted) ? 0 : turn + 1;
    post({
      link,
      changes,
      refused,
      turn,
      drag_from: dragFrom,
      upload: lab.upload.neededFor(changes),
      draft: lab.editor.neededFor(changes, wanted?.asked.wants),
      ...wanted?.asked,
      address: lab.address.shared(),
      teacher: lab.classroom.asTeacher(),
    });
  }

  // A download is of the picture that was on screen, except homework, which names its own link.
  function stillWanted(downloads) {
    const kept = downloads.filter(({ asked }) => asked.roster);
    if (kept.length < downloads.length) lab.alerts.show(["The settings changed before the download was ready, so it was not made."], ["download"]);
    return kept;
  }

  function post(request) {
    inFlight = { ...request, id: ++lastId };
    sentAt = performance.now();
    if (!request.turn) lab.page.showBusy(true);
    clearTimeout(timer);
    // Patience grows, or a reply that is merely slow would be given up on for ever.
    timer = setTimeout(retry, request.turn ? TURN_PATIENCE : FIRST_PATIENCE * 2 ** Math.min(failures, 4));
    dash_clientside.set_props("request", { data: inFlight });
  }

  function retry(isBusy = false) {
    clearTimeout(timer);
    if (failures || isBusy) lab.page.showConnection(isBusy ? "busy" : "lost");
    timer = setTimeout(resend, Math.min(FIRST_RETRY * 2 ** failures++, LAST_RETRY));
  }

  // Others' pictures are being sharpened. At random, so that a class does not ask all at once.
  function awaitTurn() {
    clearTimeout(timer);
    const delay = Math.min(FIRST_RETRY * 2 ** waits++, LAST_RETRY) * (0.5 + Math.random() / 2);
    timer = setTimeout(() => post(inFlight), delay);
  }

  // Together with what has come since, which may well be lighter.
  function resend() {
    if (inFlight.turn) return post(inFlight); // anything newer would have replaced it
    waiting.unshift(...inFlight.changes);
    if (wanted && !postponed.includes(wanted)) wants.unshift(wanted);
    inFlight = null;
    lab.gate.refresh();
  }

  // The page has just been laid out.
  function start() {
    lab.classroom.start();
    if (link === null) ({ link, changes: waiting } = lab.address.opening());
    waiting.unshift(...lab.editor.opening());
    lab.gate.refresh();
  }

  function receive(reply) {
    if (!reply) return start();
    if (reply.id !== inFlight?.id) return;
    const { upload, changes, turn } = inFlight;
    if (reply.wait) return turn ? awaitTurn() : retry(true);
    clearTimeout(timer);
    inFlight = null;
    failures = waits = 0;
    isProvisional = Boolean(reply.provisional);
    postponed = postponed.filter((each) => each !== wanted);
    if (reply.postponed) postponed.unshift(wanted);
    if (reply.file) wanted.deliver(reply.file);
    link = reply.link ?? link;
    lab.address.follow(reply);
    if (reply.draft) lab.editor.accept(reply.draft, changes);
    if (reply.figures) {
      const isRefused = ([key, text]) => reply.invalid.includes(key) && reply.values[key] !== text && lab.controls.hasBox(key);
      refused = Object.fromEntries([...Object.entries(refused), ...changes].filter(isRefused));
    }
    lab.page.showConnection("good");
    const alerts = [...(refusal ?? []), ...reply.alerts];
    // Columns that cannot be used leave the earlier fit, which takes a request of its own.
    const isRedrawn = reply.used_upload && lab.upload.accept(upload, reply.kept);
    isStale ||= isRedrawn;
    if (!reply.figures) {
      // Draw the last good state once more, so that the controls agree with the picture.
      lab.upload.reject(upload);
      isStale ||= !refusal;
      if (!("link" in reply) && document.body.classList.contains("starting")) link = "";
    }
    refusal = (reply.figures && !isRedrawn) || refusal ? null : alerts;
    send();
    if (!inFlight) lab.page.showBusy(false);
    if (lab.gate.isSettled) lab.classroom.hasSettled();
    if (!lab.gate.unconfirmed.changes.length) answered.splice(0).forEach((call) => call());
    lab.page.paintSoon({ ...reply, alerts, isSharper: turn > 0, changed: changes.map(([key]) => key) });
  }

  window.dash_clientside = { ...window.dash_clientside, lab: { receive } };

  return {
    // `merges` lets this change replace a waiting one of the same key, as a drag's steps do.
    change(key, value, merges = false) {
      if (merges && waiting.at(-1)?.[0] === key) waiting.pop();
      waiting.push([key, String(value)]);
      send();
    },
    // A button or a key. Someone who sees nothing happen presses again, and means it once.
    press(key, value = "") {
      const { changes } = lab.gate.unconfirmed, isLate = failures > 0 || performance.now() - sentAt > LATE;
      if (isLate && changes.some(([name, text]) => name === key && text === String(value))) return;
      if (key === "turn" && lab.classroom.takesTurn(Number(value))) return;
      const isGuided = document.body.classList.contains("guided");
      if (isGuided && LESSON_MOVES.includes(key) && LESSON_MOVES.some(lab.gate.isPending)) return;
      lab.gate.change(key, value);
    },
    // Several changes in one request, so that they are refused together.
    changeAll(changes) {
      waiting.push(...changes);
      send();
    },
    // Promises a file. If it is refused, an alert says why, and the promise is never kept.
    want(thing, details = {}) {
      const file = new Promise((deliver) => wants.push({ asked: { wants: thing, ...details }, deliver }));
      lab.gate.refresh();
      return file;
    },
    refresh() {
      isStale = true;
      send();
    },
    // Go to another link, as Back does.
    open(other) {
      [wants, postponed] = [[], stillWanted([...new Set([inFlight && wanted, ...postponed, ...wants])].filter(Boolean))];
      [link, waiting, refused, inFlight, dragFrom] = [other, [], {}, null, null];
      clearTimeout(timer);
      lab.page.showBusy(false);
      lab.page.showConnection("good");
      lab.gate.refresh();
    },
    confirmed: () => new Promise((call) => (lab.gate.unconfirmed.changes.length ? answered.push(call) : call())),
    startDrag() {
      dragFrom ??= link;
    },
    endDrag() {
      if (dragFrom === null) return;
      dragFrom = null;
      lab.gate.refresh();
    },
    // Dash calls this when any callback ends.
    resolved(callback, { error }) {
      if (!error || !inFlight || callback.output !== "reply.data") return;
      if (lab.isSignedOut(error)) {
        clearTimeout(timer);
        lab.page.showBusy(false);
        return lab.page.showConnection("signedOut");
      }
      if (![400, 413, 414, 500].includes(error.status)) return retry(error.status === 503);
      // Sending the same again would fail the same way.
      const cause = error.status === 413 ? "That is too large to send" : "The server refused that";
      receive({ id: inFlight.id, alerts: [`${cause} (${error.status}).`] });
    },
    isPending: (key) => lab.gate.unconfirmed.changes.some(([name]) => name === key),
    get unconfirmed() {
      return { link, changes: [...(inFlight?.changes ?? []), ...waiting] };
    },
    get refused() {
      return refused;
    },
    get isIdle() {
      return !inFlight;
    },
    get isSettled() {
      return !inFlight && dragFrom === null;
    },
    get isAnswering() {
      return Boolean(inFlight && !inFlight.turn);
    },
    get link() {
      return link;
    },
  };
})();
