// Uses a flame graph as a person would, aiming at what is on screen, and notes what it then shows.
(() => {
  const notes = [];
  const text = (id) => document.getElementById(id).textContent;
  const groups = [...document.getElementById("frames").children];
  const nameOf = (group) => group.querySelector("title").textContent.split("\n")[0];
  const boxOf = (name) => groups.find((group) => nameOf(group) === name).querySelector("rect").getBoundingClientRect();
  const share = (name) => Math.round((100 * boxOf(name).width) / boxOf("all").width);
  const aim = (box, type) =>
    document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).dispatchEvent(new MouseEvent(type, { bubbles: true }));
  const press = (key) => document.documentElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const search = (words) => {
    press("/");
    document.activeElement.value = words;
    document.activeElement.dispatchEvent(new Event("input"));
    const lit = groups.filter((group) => getComputedStyle(group).opacity === "1").map(nameOf);
    notes.push(`search ${words}: ${text("matched")}: ${lit.join(" ")}`);
  };
  const labels = () => groups.filter((group) => group.getBoundingClientRect().width > 0).map((group) => group.querySelector("text")?.textContent);

  try {
    notes.push(`fills the window: ${Math.abs(boxOf("all").width - innerWidth) < 60}`);
    aim(boxOf("a&b"), "mouseover");
    notes.push(`hover: ${text("details")}`);
    notes.push(`before: ${share("</script>")} ${share("]]>")}`);
    aim(boxOf("</script>"), "click");
    notes.push(`zoomed: ${share("</script>")} ${share("]]>")}: ${labels().join(" ")}`);
    aim(document.getElementById("reset").getBoundingClientRect(), "click");
    notes.push(`reset: ${share("</script>")}`);
    ["operator<<", "^(a&b|operator..)$", "absent("].forEach(search);
    press("Escape");
    notes.push(`escape: ${text("matched")}${document.querySelectorAll(".dim").length} dim`);
  } catch (failure) {
    notes.push(String(failure));
  }
  document.documentElement.setAttribute("data-notes", encodeURIComponent(notes.join("\n")));
})();
