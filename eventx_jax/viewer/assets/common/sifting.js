// Applying several filters at once.

// `tests` are by name. `but(name)` gives what passes all the others, which is what that filter's own counts are of.
function sift(items, tests) {
  const named = Object.entries(tests);
  const failures = items.map((item) => {
    let failed = null;
    for (const [name, passes] of named) {
      if (passes(item)) continue;
      if (failed) return "several";
      failed = name;
    }
    return failed;
  });
  const but = (name) => items.filter((_, position) => failures[position] === null || failures[position] === name);
  return { passed: but(null), but };
}

function countsOf(items, keyOf) {
  const counts = new Map();
  for (const item of items) tally(counts, keyOf(item));
  return counts;
}

const tally = (counts, key, amount = 1) => counts.set(key, (counts.get(key) ?? 0) + amount);
const mostFirst = (counts) => [...counts].sort(([one, many], [other, more]) => more - many || (one < other ? -1 : 1));

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
