// Dates are ISO strings, which sort as text. A row's may be a day, a month, a year, or a day in an unknown year.

const DAY = 86400000; // milliseconds
const UNIT_LENGTHS = { year: 4, month: 7, day: 10 };

const timeOf = (day) => Date.parse(`${day}T00:00:00Z`);
const dayAt = (time) => new Date(time).toISOString().slice(0, 10);
const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(timeOf(text));

function precisionOf(date) {
  if (!date) return "none";
  if (date.startsWith("-")) return "yearless";
  return Object.keys(UNIT_LENGTHS).find((unit) => UNIT_LENGTHS[unit] === date.length);
}

// The first and last days of 2024, 2024-02 or 2024-02-29.
function boundsOf(period) {
  if (period.length === UNIT_LENGTHS.day) return [period, period];
  if (period.length === UNIT_LENGTHS.year) return [`${period}-01-01`, `${period}-12-31`];
  const nextMonth = dayAt(timeOf(`${period}-28`) + 4 * DAY).slice(0, UNIT_LENGTHS.month);
  return [`${period}-01`, period.endsWith("-12") ? `${period}-31` : dayAt(timeOf(`${nextMonth}-01`) - DAY)];
}

// Every year, month or day from one day to another.
function periodsBetween(first, last, unit) {
  const periods = [];
  for (let time = timeOf(first); time <= timeOf(last); time = timeOf(boundsOf(periods.at(-1))[1]) + DAY) {
    periods.push(dayAt(time).slice(0, UNIT_LENGTHS[unit]));
  }
  return periods;
}

const precisionNames = () => new Map([
  ["none", say("No date")], ["yearless", say("No year")], ["year", say("Year only")], ["month", say("Month only")],
]);
const shownDate = (date) => (date ? date.replace(/^-/, "????") : UNKNOWN);
