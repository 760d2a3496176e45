// Tolls. Unknown, zero and "at least" each have their own look, in a row and in a total.

const TOLLS = ["dead", "injured", "missing"];

// Of a row or a source.
const tollOf = (owner, name) => ({ count: owner[name] ?? null, atLeast: Boolean(owner[`${name}_at_least`]) });

function tollState({ count, atLeast }) {
  if (count === null) return "unknown";
  if (atLeast) return "least";
  return count ? "exact" : "zero";
}

const tollText = ({ count, atLeast }) => (count === null ? UNKNOWN : figure(count) + (atLeast ? "+" : ""));

function tollFigure(toll) {
  const state = tollState(toll);
  const spoken = { unknown: say("Unknown"), least: say("At least {0}", toll.count) }[state];
  return h("span", { class: `toll ${state}`, title: spoken, role: spoken && "img", "aria-label": spoken }, tollText(toll));
}

// A sum is a lower bound if any of its parts is one, or is unknown. It is unknown if they all are.
function totalOf(rows, name) {
  const states = { exact: 0, least: 0, zero: 0, unknown: 0 };
  let sum = 0;
  for (const row of rows) {
    states[tollState(row.tolls[name])]++;
    sum += row[name] ?? 0;
  }
  const isUnknown = rows.length > 0 && states.unknown === rows.length;
  return { count: isUnknown ? null : sum, atLeast: states.least + states.unknown > 0, states };
}

// Each figure that the reports gave, from the earliest. Within a day they rise, since there the highest stands.
// An undated report has no place in that order, so it counts only if all are undated.
function tollHistory(sources, name) {
  const given = sources.filter((each) => each[name] != null).map((each) => ({ ...tollOf(each, name), date: each.date })).reverse();
  const dated = given.filter((each) => each.date);
  const days = grouped(dated.length ? dated : given, (each) => each.date);
  const steps = [...days.values()].flatMap((day) => day.sort((a, b) => a.count - b.count || a.atLeast - b.atLeast));
  return steps.filter((step, position) => !position || tollText(step) !== tollText(steps[position - 1]));
}
