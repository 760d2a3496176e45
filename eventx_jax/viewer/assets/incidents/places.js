// A place is a path from its country down, such as CN/广东/佛山. A ? at its end means that the next step is unknown.

const UNKNOWN = "?";
const PROVINCES = new Map(Object.entries({
  北京: "Beijing", 天津: "Tianjin", 河北: "Hebei", 山西: "Shanxi", 内蒙古: "Inner Mongolia", 辽宁: "Liaoning", 吉林: "Jilin",
  黑龙江: "Heilongjiang", 上海: "Shanghai", 江苏: "Jiangsu", 浙江: "Zhejiang", 安徽: "Anhui", 福建: "Fujian", 江西: "Jiangxi",
  山东: "Shandong", 河南: "Henan", 湖北: "Hubei", 湖南: "Hunan", 广东: "Guangdong", 广西: "Guangxi", 海南: "Hainan",
  重庆: "Chongqing", 四川: "Sichuan", 贵州: "Guizhou", 云南: "Yunnan", 西藏: "Tibet", 陕西: "Shaanxi", 甘肃: "Gansu",
  青海: "Qinghai", 宁夏: "Ningxia", 新疆: "Xinjiang",
}));
const COUNTRY_NAMES = ["en", "zh"].map((language) => new Intl.DisplayNames(language, { type: "region", style: "short" }));
const LONG_ENGLISH_NAMES = new Intl.DisplayNames("en", { type: "region" });
const placeNames = new Map();

// In English and in Chinese. Cities and counties have only their Chinese names.
function namesOfPlace(step) {
  if (!placeNames.has(step)) {
    const names = /^[A-Z]{2}$/.test(step) ? COUNTRY_NAMES.map((each) => each.of(step)) : [PROVINCES.get(step) ?? step, step];
    if (step === "US" || step === "GB") names[0] = LONG_ENGLISH_NAMES.of(step); // whose short names are only initials
    placeNames.set(step, names);
  }
  return placeNames.get(step);
}

const placeName = (step) => namesOfPlace(step)[LANGUAGE === "zh" ? 1 : 0];
const stepsOf = (path) => (path ? path.split("/") : []);

// 北京 is both a province and its city, so its third step is a county.
function stepsOfRow(row) {
  const steps = [row.country, row.province, row.city === row.province ? row.county : row.city];
  const unknown = steps.findIndex((each) => !each);
  return unknown < 0 ? steps : [...steps.slice(0, unknown), UNKNOWN];
}

const liesIn = (row, steps) => steps.every((step, level) => row.steps[level] === step);

function lastStepName(steps) {
  if (steps.at(-1) !== UNKNOWN) return placeName(steps.at(-1));
  return steps.length === 1 ? say("Place unknown") : say("Not stated");
}

const pathName = (path) => stepsOf(path).map((_, level, steps) => lastStepName(steps.slice(0, level + 1))).join(" › ");

// A row's country, or its divisions in China.
function regionName(row) {
  const divisions = [...new Set([row.province, row.city, row.county].filter(Boolean))];
  return (divisions.length ? divisions : [row.country].filter(Boolean)).map(placeName).join(" ");
}

// The places one step under `steps`, as [path, count] with the most first and the unknown last.
function placesUnder(rows, steps) {
  const within = rows.filter((row) => liesIn(row, steps) && row.steps.length > steps.length);
  const counts = mostFirst(countsOf(within, (row) => row.steps[steps.length]));
  counts.sort(([one], [other]) => (one === UNKNOWN) - (other === UNKNOWN));
  return counts.map(([step, count]) => [[...steps, step].join("/"), count]);
}

const isUnknownPlace = (path) => stepsOf(path).at(-1) === UNKNOWN;
const hasKnownPlaces = (places) => places.some(([path]) => !isUnknownPlace(path));
