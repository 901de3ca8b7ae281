// A live class. Each member's page asks the server for news, and sends one act at a time.
lab.classroom = (() => {
  const { on, byId } = lab;
  const KEPT = "class", TAUGHT = "taught", SEAT = "seat";
  const DOUBLE_PRESS = 600, RETRY = 1500, PATIENCE = 20000, LIFETIME = 12 * 3600 * 1000; // milliseconds
  const LOST = "The class is out of reach. Retrying…";
  const BLANK = { alerts: [], invalid: [], changed: [], disabled: [], ranges: {}, stops: {}, layers: {} };

  let member = null; // { code, secret, isTeacher, isAway, acts }; an act stays until it is answered
  let version = "", ownLink = "", timer, request = null, closedAt = 0;
  let serial = 0, sent = 0, shown = 0; // the last of all; of the teacher's picture; of the one that the class has

  const newSecret = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const nextSerial = () => (serial = Math.max(serial + 1, Date.now()));
  const isFollowing = () => Boolean(member && !member.isTeacher && !member.isAway);

  function keep(changed) {
    lab.stored.write(KEPT, (member = changed));
    const modes = {
      teaching: member?.isTeacher,
      studying: member && !member.isTeacher,
      following: isFollowing(),
      sending: member?.acts.some(({ act }) => act === "vote"),
    };
    for (const [mode, isOn] of Object.entries(modes)) document.body.classList.toggle(mode, Boolean(isOn));
  }

  function enter(joining, ...acts) {
    [version, sent] = ["", nextSerial()];
    keep({ ...joining, acts });
    if (isFollowing()) {
      lab.address.clear();
      lab.gate.open("");
    }
    talk();
  }

  function exit(problem = "") {
    const wasFollowing = isFollowing();
    keep(null);
    for (const id of ["class-bar", "class-notice", "class-invitation"]) lab.page.fill(byId(id), "");
    lab.round.show(null);
    if (wasFollowing) lab.gate.open(ownLink);
    if (problem) report(problem, true);
  }

  function report(problem, isRemark = false) {
    if (byId("class").open) lab.setText(byId("class-problem"), problem);
    else lab.alerts.show([problem], ["class"], isRemark);
  }

  function act(name, details = {}) {
    if (name === "close") closedAt = Date.now();
    const isReplaced = (each, at) => at > 0 && each.act === name && each.about === details.about;
    keep({ ...member, acts: [...member.acts.filter((each, at) => !isReplaced(each, at)), { act: name, serial: nextSerial(), ...details }] });
    if (!request?.isAct) talk();
  }

  // A newer call abandons the older one, whose answer may predate it.
  async function talk() {
    clearTimeout(timer);
    request?.abort();
    if (!member) return;
    const [first] = member.acts, { code, secret } = member, sentBefore = lab.gate.isSettled ? sent : 0;
    const own = (request = Object.assign(new AbortController(), { isAct: Boolean(first) }));
    timer = setTimeout(talk, PATIENCE);
    const status = await fetch("class", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ act: "look", code, secret, version, address: lab.address.shared(), ...first }),
      signal: own.signal,
    })
      .then((response) => (response.ok ? response.json() : Promise.reject(response)))
      .catch((error) => ({ problem: LOST, is_passing: true, isSignedOut: lab.isSignedOut(error) }));
    if (own.signal.aborted) return;
    clearTimeout(timer);
    request = null;
    if (!member) return;
    if (status.isSignedOut) return lab.page.showConnection("signedOut");
    lab.setText(byId("class-notice"), status.is_passing ? status.problem : "");
    if (byId("class").open && (first || status.is_passing)) lab.setText(byId("class-problem"), status.is_passing ? status.problem : "");
    if (status.is_passing) return (timer = setTimeout(talk, RETRY * (0.5 + Math.random())));
    if (status.is_over) return finish(status.problem, first);
    keep({ ...member, code: status.code ?? code, acts: member.acts.slice(first ? 1 : 0) });
    if (status.problem) report(status.problem);
    if (status.slots) follow(status, first?.act, sentBefore);
    if (member.acts.length) talk();
    else if (member.isTeacher || !document.hidden) timer = setTimeout(talk, 1000 * (status.pause ?? 1));
  }

  function finish(problem, first) {
    if (member.isTeacher && first?.act !== "start") lab.stored.lasting.write(TAUGHT, null);
    if (first?.act === "end") byId("class").close();
    if (first?.act === "join" && !byId("class").open) byId("class").showModal();
    exit(problem);
  }

  function follow(status, done, sentBefore) {
    for (const [id, markup] of Object.entries(status.slots)) lab.page.fill(byId(id), markup);
    if (["join", "fit", "surprise"].includes(done)) byId("class").close();
    if (done === "start") lab.stored.lasting.write(TAUGHT, { code: member.code, secret: member.secret, at: Date.now() });
    if (status.file) lab.sharing.save(status.file);
    shown = status.shown;
    if (member.isTeacher && shown < sentBefore && lab.gate.isSettled) lab.gate.refresh();
    if (status.version === version) return;
    version = status.version;
    if (member.isAway) return;
    lab.round.show(status.frames, status.chosen);
    ownLink = "";
    if (!status.picture) return;
    const picture = JSON.parse(status.picture);
    ownLink = picture.own_link;
    lab.page.paintSoon({ ...BLANK, ...picture });
  }

  function join(code) {
    // One seat for each browser, however often it scans the code.
    const secret = lab.stored.lasting.read(SEAT) ?? newSecret();
    lab.stored.lasting.write(SEAT, secret);
    enter({ code, secret }, { act: "join" });
  }

  on("submit", "#join", (_, event) => {
    event.preventDefault();
    if (byId("join-code").value.trim()) join(byId("join-code").value);
  });
  on("click", "#start-class", () => member || enter({ code: "", secret: newSecret(), isTeacher: true }, { act: "start" }));
  on("click", "#resume-class", () => enter({ ...lab.stored.lasting.read(TAUGHT), isTeacher: true }, { act: "invite" }));
  on("click", "[data-open=class]", () => {
    const taught = lab.stored.lasting.read(TAUGHT);
    Object.assign(byId("resume-class"), { hidden: !(Date.now() - taught?.at < LIFETIME), textContent: `Go on with ${taught?.code}` });
    lab.setText(byId("class-problem"), "");
    if (member?.isTeacher) act("invite");
  });
  on("click", "[data-act]", (button, { detail: clicks }) => {
    const { act: name, about, value } = button.dataset;
    if (clicks > 1 && name !== "vote") return; // the first has put another button here
    if (name === "end" && !confirm("End the class? Its results are deleted, so download them first.")) return;
    if (name === "fit") lab.gate.change("hide", 1);
    const link = member.isTeacher ? lab.gate.link : "";
    act(name, { about, link, choice: value ? Number(value) : lab.round.chosen });
  });
  on("click", "#leave-class", () => (byId("class").close(), exit()));
  on("click", "#wander", () => {
    keep({ ...member, isAway: true });
    lab.round.show(null);
    lab.gate.open(ownLink);
  });
  on("click", "#come-back", () => enter({ ...member, isAway: false }, ...member.acts));
  // A phone that slept catches up at once.
  for (const type of ["visibilitychange", "online"]) addEventListener(type, () => document.hidden || request?.isAct || talk(), true);

  return {
    // The page has just been laid out.
    start() {
      const invitation = new URLSearchParams(location.search).get("join"), kept = lab.stored.read(KEPT);
      if (invitation !== null) lab.address.clear();
      if (invitation && !kept?.isTeacher) return join(invitation);
      if (kept) return enter(kept, ...kept.acts);
      if (invitation === null) return;
      byId("class").showModal();
      byId("join-code").focus();
    },
    hasSettled: () => member?.isTeacher && !request?.isAct && talk(),
    // While students are answering, Next first closes the question, so that the tally precedes the answer.
    takesTurn(direction) {
      if (!member?.isTeacher || byId("class-notice").textContent) return false;
      const close = direction > 0 && document.querySelector("#class-bar [data-act=close]");
      const isHasty = shown < sent || member.acts.length > 0 || Date.now() - closedAt < DOUBLE_PRESS;
      if (isHasty && direction > 0 && document.body.matches(".asking, .in-round")) return true;
      if (close) close.click();
      return Boolean(close) || document.body.matches(".in-round");
    },
    asTeacher: () => (member?.isTeacher && member.code ? { code: member.code, secret: member.secret, serial: (sent = nextSerial()) } : null),
    get isFollowing() {
      return isFollowing();
    },
  };
})();
