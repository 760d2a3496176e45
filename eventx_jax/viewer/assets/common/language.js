// The page speaks the first of the browser's languages that it knows, unless the address names one.

function wantedLanguage() {
  const asked = [address.get("lang"), ...navigator.languages].map((each) => each.split("-")[0].toLowerCase());
  return asked.find((each) => each === "zh" || each === "en") ?? "en";
}

const LANGUAGE = wantedLanguage();
const CHINESE = new Map(); // by the English. Each folder's chinese.js adds its own.
const addChinese = (phrases) => Object.entries(phrases).forEach(([english, chinese]) => CHINESE.set(english, chinese));
const NUMBERS = new Intl.NumberFormat(LANGUAGE);
const figure = (number) => NUMBERS.format(number);

// say("Page {0} of {1}", 2, 50)
function say(english, ...values) {
  const phrase = (LANGUAGE === "zh" && CHINESE.get(english)) || english;
  return phrase.replace(/\{(\d)\}/g, (_, place) => (typeof values[place] === "number" ? figure(values[place]) : values[place]));
}

// counted("{0} events", 1) is "1 event". The phrase ends with its noun.
const counted = (english, count) => (count === 1 ? say(english, count).replace(/s$/, "") : say(english, count));

// What a search compares: neither case nor width counts.
const folded = (text) => text.normalize("NFKC").toLowerCase();
// A phrase in quotes is one word: bus "death toll"
const wordsOf = (search) => (folded(search).match(/["“][^"”]+["”]|[^\s"“”,、]+/g) ?? []).map((each) => each.replace(/["“”]/g, ""));
