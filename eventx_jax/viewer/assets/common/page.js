// What every page has: its data, its heading, and a view that is drawn again whenever the address changes.

function embedded(id) {
  const node = document.getElementById(id);
  return node && JSON.parse(node.textContent);
}

const { settings: SETTINGS, items: ITEMS } = embedded("data");

function openPage(title, content, draw) {
  const other = LANGUAGE === "zh" ? ["en", "English"] : ["zh", "中文"];
  const skip = () => {
    const results = document.querySelector(".results");
    results?.focus();
    results?.scrollIntoView();
  };
  document.documentElement.lang = LANGUAGE;
  document.title = `${title} · EventX`;
  document.body.className = SETTINGS.mode;
  build(document.body, {}, [
    h("header", {},
      button({ class: "skip", click: skip }, say("Skip to the results")),
      h("h1", {}, h("b", {}, "EventX"), " ", title),
      button({ class: "language", lang: other[0], click: () => address.set({ lang: other[0] }) }, other[1])),
    h("main", {}, content),
  ]);
  address.onChange(() => (wantedLanguage() === LANGUAGE ? draw() : location.reload()));
  draw();
}
