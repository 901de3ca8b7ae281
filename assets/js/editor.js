// The lesson editor. The server makes each change; the draft itself is kept only here.
lab.editor = (() => {
  const { on, all, byId } = lab;
  const PREFIX = "draft:", SHELF = "drafts";
  const REFILLING = ["add", "choose", "delete", "undo", "new", "discard", "copy", "file"].map((name) => PREFIX + name);
  const undoable = [];
  let lastKey = null, held = null;

  // Every draft of this browser, newest first. Each tab remembers which one it is writing.
  const shelf = () => lab.stored.lasting.read(SHELF) ?? [];
  const current = () => held ?? lab.stored.read("draft") ?? { packed: shelf()[0]?.packed ?? "", at: 0 };

  function shelve(draft, before) {
    const isReplaced = ({ packed }) => packed === draft.packed || (packed === before && !draft.is_other);
    const drafts = shelf().filter((each) => !isReplaced(each));
    if (!draft.is_blank) drafts.unshift({ packed: draft.packed, title: draft.title });
    if (!lab.stored.lasting.write(SHELF, drafts)) byId("draft-unkept").hidden = false;
    byId("drafts").replaceChildren(...drafts.map(({ title, packed }) => new Option(title, packed)));
    byId("drafts").value = draft.packed;
  }

  // A run of typing in one field is undone as a whole.
  function remember(draft, before, key) {
    const isTyping = key === lastKey && key.slice(PREFIX.length) in draft.fields;
    lastKey = key;
    if (draft.is_other) undoable.length = 0;
    else if (before && draft.packed !== before && !isTyping && key !== `${PREFIX}undo`) undoable.push(before);
    byId("draft-undo").disabled = !undoable.length;
  }

  function show(draft, keys) {
    document.body.classList.toggle("writing", draft.is_open);
    for (const [id, markup] of Object.entries(draft.slots)) lab.page.fill(byId(id), markup);
    for (const field of all("[data-draft]")) {
      const key = PREFIX + field.dataset.draft;
      const isBeingTyped = field.matches("textarea:focus") && keys.every((each) => each === key);
      if (!isBeingTyped && !lab.gate.isPending(key)) field.value = draft.fields[field.dataset.draft] ?? "";
    }
    if (keys.at(-1) === `${PREFIX}add`) document.querySelector("[data-draft=text]").focus();
  }

  // A double click adds or deletes one step, and never lands on a Discard that has just scrolled up.
  const isRepeat = ({ detail, target }) => detail > 1 && REFILLING.includes(target.closest("#writer [data-key]")?.dataset.key);
  document.addEventListener("click", (event) => isRepeat(event) && event.stopPropagation(), { capture: true });

  on("beforeinput", "textarea[data-draft]", (field, event) => {
    // Until another step has arrived, the field holds the last one's words, which would overwrite it.
    const isStale = REFILLING.some(lab.gate.isPending);
    if (isStale || (field.rows === 1 && event.inputType === "insertLineBreak")) event.preventDefault();
  });
  on("input", "[data-draft]", (field) => lab.gate.change(PREFIX + field.dataset.draft, field.value, true));
  on("click", "#writer summary", (summary) => requestAnimationFrame(() => summary.parentElement.scrollIntoView({ block: "nearest" })));
  on("change", "#drafts", (menu) => lab.gate.change(`${PREFIX}new`, menu.value));
  on("click", "#draft-undo", () => undoable.length && lab.gate.change(`${PREFIX}undo`, undoable.pop()));
  on("change", "#lesson-file", (chooser) => {
    chooser.closest("dialog").close();
    lab.sharing.readChosen(chooser, (content) => lab.gate.change(`${PREFIX}file`, content));
  });
  on("click", "#copy-lesson", (button) => {
    lab.sharing.copy(button, lab.gate.confirmed().then(() => `${lab.address.base()}#lesson=${current().packed}`));
  });

  return {
    opening: () => (current().is_open ? [[`${PREFIX}resume`, ""]] : []),
    neededFor(changes, wanted) {
      if (wanted !== "lesson" && !changes.some(([key]) => key.startsWith(PREFIX))) return {};
      const { packed, at } = current();
      return { packed, at };
    },
    accept(draft, changes) {
      const before = current().packed, keys = changes.map(([key]) => key).filter((key) => key.startsWith(PREFIX));
      held = { packed: draft.packed, at: draft.at, is_open: draft.is_open };
      lab.stored.write("draft", held);
      shelve(draft, before);
      remember(draft, before, keys.at(-1));
      show(draft, keys);
    },
  };
})();
