// Draws a record beside the blocks of a datatype. Bytes run down the page, and
// all are equally tall.

// The bytes to draw: all of them, or else those around the fault.
function windowOf(layout, stretches) {
  const mostEdges = 24;
  const edges = [...new Set(stretches.flatMap((s) => [s.begin, s.end]))]
    .filter((edge) => layout.cutAt === null || edge <= layout.cutAt)
    .sort((a, b) => a - b);
  const atFault = layout.fault === null ? 0 : edges.filter((edge) => edge < layout.fault).length;
  const end = Math.min(edges.length, Math.max(atFault + mostEdges / 2, mostEdges));
  const start = Math.max(0, end - mostEdges);
  return { edges: edges.slice(start, end), isCut: end - start < edges.length || layout.cutAt !== null };
}

// Blocks that overlap are put side by side.
function inLanes(stretches) {
  const ends = [];
  const placed = [...stretches].sort((a, b) => a.begin - b.begin).map((stretch) => {
    let lane = ends.findIndex((end) => end <= stretch.begin);
    if (lane < 0) lane = ends.length;
    ends[lane] = stretch.end;
    return { ...stretch, lane };
  });
  return { placed, lanes: ends.length };
}

function drawColumn(stretches, scale, fault, className) {
  const { placed, lanes } = inLanes(stretches.filter((s) => s.end > scale.first && s.begin < scale.last));
  return element("div", "column", placed.map(({ begin, end, text, lane }) => {
    const box = element("div", `stretch ${className}`, text);
    box.title = `${text}\nbytes ${begin} to ${end - 1}`;
    box.classList.toggle("padding", text.endsWith("(padding)"));
    box.classList.toggle("wrong", fault !== null && begin <= fault && fault < end);
    const top = scale.y(Math.max(begin, scale.first));
    Object.assign(box.style, {
      top: `${top}px`,
      height: `${scale.y(Math.min(end, scale.last)) - top}px`,
      left: `${(100 * lane) / lanes}%`,
      width: `${100 / lanes}%`,
    });
    return box;
  }));
}

function drawOffsets(edges, scale) {
  const lineHeight = 14;
  let lowest = -Infinity;
  return element("div", "offsets", edges.map((edge) => {
    if (scale.y(edge) - lowest < lineHeight) return null;
    lowest = scale.y(edge);
    const label = element("span", "", String(edge));
    label.style.top = `${lowest}px`;
    return label;
  }));
}

function drawLayout(layout) {
  const { edges, isCut } = windowOf(layout, [...layout.members, ...layout.blocks]);
  const first = edges[0] ?? 0;
  const last = edges.at(-1) ?? 0;
  // The shortest stretch gets room for its text, unless the whole grows too tall.
  const shortest = Math.min(...edges.slice(1).map((edge, i) => edge - edges[i]));
  const perByte = Math.min(26 / shortest, 480 / (last - first || 1));
  const scale = { first, last, y: (offset) => (offset - first) * perByte };

  const drawing = element("div", "drawing", drawOffsets(edges, scale),
    drawColumn(layout.members, scale, layout.fault, "member"),
    drawColumn(layout.blocks, scale, layout.fault, "block"));
  drawing.style.height = `${scale.y(last)}px`;
  if (layout.fault !== null && first <= layout.fault && layout.fault <= last) {
    const mark = element("div", "fault");
    mark.style.top = `${scale.y(layout.fault)}px`;
    drawing.append(mark);
  }
  const bytes = (value) => (value === null ? "unknown" : value);
  return element("figure", "layout",
    element("div", "headings", element("span", "", "byte"), element("span", "", layout.record), element("span", "", "datatype")),
    drawing,
    layout.unplaced.map((text) => element("p", layout.fault === null ? "mismatch" : "", `Outside the record: ${text}`)),
    element("figcaption", "",
      layout.fault !== null && element("span", "mismatch", `Mismatch at byte ${layout.fault}. `),
      `sizeof ${bytes(layout.size)}, extent ${bytes(layout.extent)}.`,
      isCut && " Only a part is drawn."));
}

