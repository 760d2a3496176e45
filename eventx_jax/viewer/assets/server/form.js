// The form: pasted text, files that are chosen or dropped anywhere on the page, and what to find in them.

function inputForm(submitted) {
  let files = [];
  const text = h("textarea", { rows: 5, placeholder: say("Paste a text, or drop files here"), "aria-label": say("Text") });
  const [date, token] = [h("input", { type: "date", max: "9999-12-31" }), h("input", { type: "password", autocomplete: "off" })];
  const picker = h("input", { type: "file", multiple: true, hidden: true, change: () => add([...picker.files]) });
  const [listed, tokenField] = [h("div", { class: "bar files" }), labelled(say("Token"), token)];
  const [working, problem] = [h("p", { class: "working", role: "status" }), h("p", { class: "problem", role: "alert" })];
  tokenField.hidden = true;

  function list(given) {
    files = given;
    fill(listed, files.map((file) =>
      button({ class: "chosen", title: say("Remove this file"), click: () => list(files.filter((each) => each !== file)) }, file.name, " ×")));
  }

  function add(more) {
    const isSame = (one, other) => ["name", "size", "lastModified"].every((key) => one[key] === other[key]);
    list([...files, ...more.filter((file) => !files.some((each) => isSame(each, file)))]);
    picker.value = "";
  }

  function submit(event) {
    event.preventDefault();
    submitted(event.submitter?.value ?? "incidents", { text: text.value, date: date.value, files, token: token.value });
  }

  const [incidents, events] = [["incidents", say("Find incidents")], ["events", say("Find events")]].map(([value, words]) =>
    h("button", { class: "primary", value }, words));
  const node = h("form", { class: "card", submit }, text, listed,
    h("div", { class: "fields" }, labelled(say("Date of reports that have none"), date), button({ class: "choose", click: () => picker.click() }, say("Choose files")), picker,
      tokenField, h("div", { class: "actions" }, incidents, events)),
    working, problem);

  const hasFiles = (drag) => drag.dataTransfer.types.includes("Files");
  addEventListener("dragover", (drag) => {
    if (!hasFiles(drag)) return;
    drag.preventDefault();
    node.classList.add("dropping");
  });
  addEventListener("dragleave", () => node.classList.remove("dropping"));
  addEventListener("drop", (drag) => {
    if (!hasFiles(drag)) return;
    drag.preventDefault();
    node.classList.remove("dropping");
    add([...drag.dataTransfer.files]);
  });

  // Enter in the token's field presses the first button. It should repeat the request that was refused.
  let last = incidents;
  node.addEventListener("submit", (event) => (last = event.submitter ?? last));
  token.addEventListener("keydown", (press) => {
    if (press.key !== "Enter") return;
    press.preventDefault();
    node.requestSubmit(last);
  });

  // `state` is whether it is working, and the Refusal if it has failed.
  function show({ isWorking = false, refusal = null }) {
    working.textContent = isWorking ? say("Working…") : "";
    fill(problem, refusal?.message, Boolean(refusal?.detail) && h("small", { lang: "en" }, refusal.detail));
    if (!refusal?.wantsToken) return;
    tokenField.hidden = false;
    token.select();
  }
  return { node, show, text, date };
}
