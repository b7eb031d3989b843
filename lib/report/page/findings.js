// The first view: the findings, grouped by cause.

function drawSource({ file, line, around }) {
  const lines = report.sources[file] ?? {};
  const rows = [];
  for (let at = line - around; at <= line + around; ++at) {
    if (lines[at] === undefined) continue;
    rows.push(element("div", at === line ? "line marked" : "line", element("span", "number", String(at)), lines[at]));
  }
  return element("pre", "source", rows);
}

function classOfLine(line) {
  if (/^(@@ |--- "?a\/|\+\+\+ "?b\/)/.test(line)) return "quiet";
  return { "+": "added", "-": "removed" }[line[0]] ?? "";
}

function drawFix({ description, safe, diff }) {
  const lines = diff.trimEnd().split("\n");
  return [
    element("h3", "", "Fix"),
    element("p", "", `${description[0].toUpperCase()}${description.slice(1)}. `,
      element("span", "quiet", safe ? "--fix applies it." : "Read it first; --fix --unsafe-fixes applies it.")),
    element("pre", "source", lines.map((line) =>
      element("div", `line ${classOfLine(line)}`, line))),
  ];
}

const placeOf = ({ file, line }) => element("span", "place", `${file}:${line}`);

function drawFinding(finding) {
  const notes = finding.notes.map((note) => element("li", "", note.message, " ", placeOf(note), drawSource(note)));
  const story = element("div", "story",
    drawSource(finding),
    notes.length > 0 && [element("h3", "", "Notes"), element("ol", "", notes)],
    finding.fix && drawFix(finding.fix));
  return [
    element("div", "parts", story, finding.layout && drawLayout(finding.layout)),
    element("p", "quiet", report.checks[finding.check].replaceAll("`", "")),
  ];
}

function headingOf(finding, others) {
  return [
    element("span", "message", finding.message),
    element("span", "labels", placeOf(finding), element("span", `check ${finding.level}`, finding.check),
      others > 0 && element("span", "quiet", `and ${number(others)} more with the same cause`)),
  ];
}

function drawGroup([first, ...others], isOpen) {
  return expandable("card finding", headingOf(first, others.length), () => [
    ...drawFinding(first),
    others.length > 0 && element("h3", "", "With the same cause"),
    pagedList(others, (other) => expandable("card", headingOf(other, 0), () => drawFinding(other))),
  ], isOpen);
}

// A folder stands for those below it too.
function foldersOf(file) {
  const parts = folderOf(file).split("/");
  return parts.map((_, i) => parts.slice(0, i + 1).join("/")).filter(Boolean);
}

const filters = {
  check: { label: "Check", keysOf: (finding) => [finding.check] },
  folder: { label: "Folder", keysOf: (finding) => foldersOf(finding.file) },
  configuration: { label: "Configuration", keysOf: (finding) => [finding.configuration.join(" ") || "base"] },
};

function drawFilter(name, { label, keysOf }, choices) {
  const select = element("select", "", new Option("All", ""),
    groupBy(report.groups.flat(), keysOf).map(([key, all]) => new Option(`${key} (${number(all.length)})`, key)));
  select.id = name;
  select.value = choices.get(name) ?? "";
  select.addEventListener("change", () => {
    if (select.value) choices.set(name, select.value);
    else choices.delete(name);
    location.hash = choices.toString();
  });
  return element("label", "", label, select);
}

function drawFindings(choices) {
  if (report.groups.length === 0) {
    return element("p", "card body", report.errors.length > 0 ? "There are no findings in the code that was analysed." : "There are no findings.");
  }
  const passes = (finding) => Object.entries(filters)
    .every(([name, { keysOf }]) => !choices.has(name) || keysOf(finding).includes(choices.get(name)));
  const groups = report.groups.map((group) => group.filter(passes)).filter((group) => group.length > 0);
  const count = element("p", "quiet", `${counted(groups.flat().length, "finding")} with ${counted(groups.length, "cause")}`);
  count.id = "count";
  return element("div", "",
    element("div", "filters", Object.entries(filters).map(([name, filter]) => drawFilter(name, filter, choices))),
    count,
    pagedList(groups, (group, position) => drawGroup(group, position === 0)));
}

