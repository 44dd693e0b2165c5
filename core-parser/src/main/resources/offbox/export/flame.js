// Zoom and search. Names are read from the document and only ever written back as text.
(() => {
  "use strict";
  const SVG = "http://www.w3.org/2000/svg";
  const HTML = "http://www.w3.org/1999/xhtml";
  const CHARACTER_WIDTH = 6.65;
  const TOOLS_WIDTH = 520;
  const byId = (id) => document.getElementById(id);
  const svg = byId("frames").ownerSVGElement;
  const settings = svg.dataset;
  const margin = Number(settings.margin);
  const height = svg.height.baseVal.value;
  const whole = { from: Number(settings.from), to: Number(settings.to), depth: 0 };
  const standalone = svg === document.documentElement;
  let width = svg.width.baseVal.value;
  let zoomed = whole;

  // The frames stand row by row, from the root outwards.
  const frames = new Map();
  let depth = -1;
  let rowY = null;
  for (const group of byId("frames").children) {
    const rect = group.querySelector("rect");
    const y = Number(rect.getAttribute("y"));
    depth += y === rowY ? 0 : 1;
    rowY = y;
    const [name, ...details] = group.querySelector("title").textContent.split("\n");
    const at = Number(group.dataset.at);
    const from = Math.max(at, whole.from);
    const to = Math.min(at + Number(group.dataset.cost), whole.to);
    frames.set(group, { group, rect, label: group.querySelector("text"), name, details, from, to, depth, y });
  }
  const leftToRight = [...frames.values()].sort((a, b) => a.from - b.from);

  function add(parent, namespace, tag, attributes = {}) {
    const element = parent.appendChild(document.createElementNS(namespace, tag));
    Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
    return element;
  }

  const tools = add(byId("header"), SVG, "foreignObject", { id: "tools", y: 8, width: TOOLS_WIDTH, height: 34 });
  const bar = add(tools, HTML, "div");
  const matched = add(bar, HTML, "span", { id: "matched", role: "status" });
  const reset = add(bar, HTML, "button", { id: "reset", class: "hidden" });
  const field = add(bar, HTML, "input", { id: "search", type: "search", placeholder: "Search text or regex ( / )", "aria-label": "Search" });
  reset.textContent = "Reset zoom";

  function shortened(name, pixels) {
    const room = Math.floor((pixels - 8) / CHARACTER_WIDTH);
    if (name.length <= room) return name;
    return room < 3 ? "" : [...name].slice(0, room - 1).join("") + "…";
  }

  function place(frame, scale) {
    const x = margin + (Math.max(frame.from, zoomed.from) - zoomed.from) * scale;
    const pixels = margin + (Math.min(frame.to, zoomed.to) - zoomed.from) * scale - x;
    frame.group.classList.toggle("hidden", pixels <= 0);
    if (pixels <= 0) return;
    frame.group.classList.toggle("ancestor", frame.depth < zoomed.depth);
    frame.rect.setAttribute("x", x);
    frame.rect.setAttribute("width", pixels - Math.min(1, pixels / 4));
    const text = shortened(frame.name, pixels);
    if (text && !frame.label) frame.label = add(frame.group, SVG, "text", { y: frame.y + 12 });
    if (frame.label) {
      frame.label.setAttribute("x", x + 4);
      frame.label.textContent = text;
    }
  }

  function zoom(target) {
    zoomed = target;
    const scale = (width - 2 * margin) / (zoomed.to - zoomed.from);
    frames.forEach((frame) => place(frame, scale));
    reset.classList.toggle("hidden", zoomed.depth === 0);
  }

  // Text that occurs as it is needs no escaping, so "operator()" and "^std::" both work.
  function matcher(text) {
    const plain = (name) => name.toLowerCase().includes(text.toLowerCase());
    if (leftToRight.some((frame) => plain(frame.name)) && !text.includes("|")) return plain;
    try {
      const pattern = new RegExp(text, "i");
      return (name) => pattern.test(name);
    } catch {
      return plain;
    }
  }

  function search() {
    const text = field.value;
    const matches = matcher(text);
    let cost = 0;
    let countedTo = whole.from;
    for (const frame of leftToRight) {
      const found = text !== "" && frame.depth > 0 && matches(frame.name);
      frame.group.classList.toggle("dim", text !== "" && !found);
      if (found && frame.to > countedTo) {
        cost += frame.to - Math.max(frame.from, countedTo);
        countedTo = frame.to;
      }
    }
    // Frames too narrow to draw are not in the file, and may match as well.
    const bound = settings.complete === "true" ? "" : "at least ";
    const share = ((100 * cost) / (whole.to - whole.from)).toFixed(1);
    matched.textContent = text === "" ? "" : cost === 0 ? "No match" : `Matched ${bound}${share} %`;
  }

  function describe(frame) {
    byId("details").textContent = frame ? [frame.name, ...frame.details].join("  ·  ") : "";
    byId("legend").classList.toggle("hidden", Boolean(frame));
  }

  function resize() {
    if (standalone && settings.fit === "true") {
      width = Math.max(400, visualViewport.width * visualViewport.scale);
      svg.setAttribute("width", width);
      svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    }
    tools.setAttribute("x", width - margin - TOOLS_WIDTH + 2);
    zoom(zoomed);
  }

  byId("frames").addEventListener("click", (event) => zoom(frames.get(event.target.parentNode) ?? zoomed));
  byId("frames").addEventListener("mouseover", (event) => describe(frames.get(event.target.parentNode)));
  byId("frames").addEventListener("mouseleave", () => describe(null));
  reset.addEventListener("click", () => zoom(whole));
  field.addEventListener("input", search);
  window.addEventListener("resize", resize);
  window.addEventListener("keydown", (event) => {
    const findKey = event.key === "f" && (event.ctrlKey || event.metaKey);
    if (findKey || (event.key === "/" && event.target !== field)) {
      event.preventDefault();
      field.focus({ preventScroll: true });
      field.select();
    } else if (event.key === "Escape" && field.value !== "") {
      field.value = "";
      search();
    } else if (event.key === "Escape") {
      zoom(whole);
    }
  });

  svg.classList.add("live");
  field.value = settings.search;
  resize();
  search();
  if (standalone) {
    window.addEventListener("scroll", () => byId("header").setAttribute("transform", `translate(0 ${Math.max(0, scrollY)})`));
    if (settings.icicle !== "true") window.scrollTo(0, height);
  }
})();
