// Filters live in the address, after the #, so that Back, reload and a copied link all keep them.

const address = (() => {
  const isFramed = location.protocol === "about:"; // as in a notebook, where there is no address to change
  let values = new URLSearchParams(location.hash.slice(1));
  let listener = () => {};
  let typedIn = null;

  function remember(isNewStep) {
    if (isFramed) return;
    try {
      history[isNewStep ? "pushState" : "replaceState"](null, "", `#${values}`);
    } catch {
      // Browsers ration these calls. The next change brings the address up to date.
    }
  }

  addEventListener("hashchange", () => {
    values = new URLSearchParams(location.hash.slice(1));
    typedIn = null;
    listener();
  });

  return {
    get: (name) => values.get(name) ?? "",
    all: (name) => values.getAll(name),
    names: () => [...new Set(values.keys())],
    onChange: (given) => (listener = given),
    // An empty value removes its name. Keystrokes in one field, which `typing` names, are one step of the history.
    set(changes, typing = null) {
      const before = String(values);
      for (const [name, value] of Object.entries(changes)) {
        values.delete(name);
        for (const each of [value].flat()) if (each) values.append(name, each);
      }
      if (String(values) !== before) remember(!typing || typing !== typedIn);
      typedIn = typing;
      listener();
    },
  };
})();

// A change of filter goes back to the first page.
const filterBy = (changes, typing) => address.set({ page: "", open: "", ...changes }, typing);
const clearing = (names) => Object.fromEntries(names.map((name) => [name, ""]));
const toggled = (list, item) => (list.includes(item) ? list.filter((each) => each !== item) : [...list, item]);
