// The report, and what both views are built with.

const report = JSON.parse(document.getElementById("report").textContent);

// A child that is a string becomes a text node, never markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

// Its body is made when it is first opened, so that a long list stays quick.
function expandable(className, heading, makeBody, isOpen) {
  const node = element("details", className, element("summary", "", heading));
  const fill = () => {
    if (node.children.length === 1) node.append(element("div", "body", makeBody()));
  };
  node.addEventListener("toggle", fill);
  if (isOpen) {
    fill();
    node.open = true;
  }
  return node;
}

// Shows the first of the items, and a button for more.
function pagedList(items, makeNode) {
  const pageLength = 100;
  const list = element("div");
  const more = element("button", "more");
  const addPage = () => {
    const start = list.children.length;
    list.append(...items.slice(start, start + pageLength).map((item, i) => makeNode(item, start + i)));
    const left = items.length - list.children.length;
    more.textContent = `Show more (${number(left)} left)`;
    more.hidden = left === 0;
  };
  more.addEventListener("click", addPage);
  addPage();
  return element("div", "", list, more);
}

const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function folderOf(file) {
  const end = file.lastIndexOf("/");
  return end < 0 ? "." : file.slice(0, end) || "/";
}

// The items under each of their keys, in the order of the keys.
function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of [keysOf(item)].flat()) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1));
}

