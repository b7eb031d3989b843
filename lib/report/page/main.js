// The view and the filters are kept in the address, so that a link or the back
// button leads to the same list.

function showView() {
  const choices = new URLSearchParams(location.hash.slice(1));
  const showsCalls = choices.get("view") === "calls";
  const focused = document.activeElement?.id;
  document.getElementById("findings-tab").setAttribute("aria-current", String(!showsCalls));
  document.getElementById("calls-tab").setAttribute("aria-current", String(showsCalls));
  document.getElementById("view").replaceChildren(showsCalls ? drawCalls() : drawFindings(choices));
  if (focused) document.getElementById(focused)?.focus();
}

function showHeader() {
  const checked = report.calls.filter((call) => call.outcome === "checked").length;
  document.title = document.getElementById("title").textContent = `MPI datatypes in ${report.project}`;
  document.getElementById("summary").textContent =
    `${counted(report.groups.flat().length, "finding")} in ${counted(report.files, "file")}. ` +
    `mpi-typecheck ${report.version} checked ${number(checked)} of ${counted(report.calls.length, "call")} with a datatype.`;
  if (report.errors.length === 0) return;
  document.getElementById("errors").append(expandable("card failure",
    element("span", "message", `The scan is incomplete: ${counted(report.errors.length, "error")}`),
    () => pagedList(report.errors, (text) => element("pre", "cause", text)), report.groups.length === 0));
}

showHeader();
showView();
addEventListener("hashchange", showView);
