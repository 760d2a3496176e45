// The server's page: the form, and under it the latest request's events or incidents.

// The tab keeps the form's text and the last result, so that a reload has something to filter. It never keeps the token.
const tabMemory = {
  read(name) {
    try {
      return JSON.parse(sessionStorage.getItem(`eventx-${name}`));
    } catch {
      return null;
    }
  },
  write(name, value) {
    try {
      sessionStorage.removeItem(`eventx-${name}`);
      if (value) sessionStorage.setItem(`eventx-${name}`, JSON.stringify(value));
    } catch {
      // It is too large, or storage is turned off. A reload then starts afresh.
    }
  },
};

function openServer() {
  const [form, output] = [inputForm(submit), h("div", { class: "output" })];
  let view = null;
  let latest = null;

  function show(result) {
    view?.close();
    view = result && (result.wanted === "events" ? eventsView(result.items) : reportView(result.items));
    const notes = result?.notes?.length > 0 && h("section", { class: "card remarks" },
      h("h2", {}, say("Guessed or left out")), h("ul", { lang: "en" }, result.notes.map((line) => h("li", {}, line))));
    fill(output, notes, view?.node);
  }

  async function submit(wanted, given) {
    latest?.abort(); // which also takes it out of the server's queue
    const request = (latest = new AbortController());
    // The old result goes at once, so that it is never taken for the new one.
    show(null);
    tabMemory.write("result", null);
    form.show({ isWorking: true });
    try {
      if (!given.text.trim() && !given.files.length) throw new Refusal(say("Paste a text, or choose a file."));
      const result = { ...(await ask(wanted, given, request.signal)), wanted };
      if (request !== latest) return;
      tabMemory.write("result", result);
      form.show({});
      show(result);
      const only = wanted === "incidents" && result.items.length === 1 && result.items[0].id;
      address.set({ ...clearing(address.names().filter((name) => name !== "lang")), open: only });
    } catch (error) {
      if (request !== latest) return;
      form.show({ refusal: error });
    }
  }

  [form.text.value, form.date.value] = tabMemory.read("form") ?? ["", ""];
  addEventListener("pagehide", () => tabMemory.write("form", [form.text.value, form.date.value]));
  show(tabMemory.read("result"));
  openPage(say("Incidents and events in news"), [form.node, output], () => view?.draw());
}
