// The second view: by folder, the calls that were checked and why the others
// were not.

const outcomes = {
  checked: "The datatype and the type of the buffer are known on every path.",
  unresolved: "The call was read, but something about it is not known.",
  "left out": "No configuration that was checked compiles the call.",
  unread: "An error or a missing header kept the call from being read.",
};
const classOf = (outcome) => outcome.replace(" ", "-");

function tally(calls) {
  return Object.keys(outcomes)
    .map((outcome) => [outcome, calls.filter((call) => call.outcome === outcome).length])
    .filter(([, count]) => count > 0);
}

function drawBar(calls) {
  return element("span", "bar", tally(calls).map(([outcome, count]) => {
    const part = element("span", classOf(outcome));
    part.style.flexGrow = count;
    return part;
  }));
}

function describeOutcome({ outcome, reason }) {
  if (outcome === "checked") return "Checked";
  if (outcome === "left out") return `Left out by ${reason}`;
  return `${outcome === "unread" ? "Unread" : "Unresolved"}: ${reason}`;
}

function drawReason([reason, calls]) {
  const heading = [element("span", `dot ${classOf(calls[0].outcome)}`), `${reason} (${number(calls.length)})`];
  return expandable("reason", heading, () =>
    pagedList(calls, (call) => element("div", "call", placeOf(call), " ", call.name)));
}

function drawFolder([folder, calls], isOpen) {
  const heading = [
    element("span", "message", folder),
    drawBar(calls),
    element("span", "quiet", tally(calls).map(([outcome, count]) => `${number(count)} ${outcome}`).join(", ")),
  ];
  return expandable("card folder", heading, () => groupBy(calls, describeOutcome).map(drawReason), isOpen);
}

function drawCalls() {
  if (report.calls.length === 0) return element("p", "card body", "No MPI call with a datatype was seen.");
  const legend = tally(report.calls).map(([outcome, count]) => element("li", "",
    element("span", `dot ${classOf(outcome)}`), element("b", "", `${number(count)} ${outcome}. `), outcomes[outcome]));
  return element("div", "",
    element("ul", "legend", legend),
    pagedList(groupBy(report.calls, (call) => folderOf(call.file)), (folder, position) => drawFolder(folder, position === 0)));
}

