// Reads and uses an exported page as a person would, and notes what it then shows.
(() => {
  const notes = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const names = () => [...document.querySelector("tbody").rows].filter((row) => !row.hidden).map((row) => row.cells[4].textContent);
  try {
    notes.push(`ran: ${window.ran ?? "nothing"}`);
    notes.push(`foreign elements: ${all("img, iframe, link, [src], [href]").length}`);
    notes.push(`title: ${document.querySelector("h1").textContent}`);
    all(".item").forEach((item) => notes.push(`item: ${item.querySelector("div > div > div").textContent}`));
    notes.push(`hottest: ${names().slice(0, 3).join(" | ")}`);
    document.querySelector("th").click();
    document.querySelector("th").click();
    notes.push(`coolest: ${names()[0]}`);
    const field = document.querySelector("input.rows");
    field.value = "IMG";
    field.dispatchEvent(new Event("input"));
    notes.push(`found: ${names().join(" | ")}`);
    const boxes = [...document.getElementById("frames").children];
    const width = (box) => box.querySelector("rect").getBoundingClientRect().width;
    const image = boxes.find((box) => box.querySelector("title").textContent.startsWith("<img"));
    image.querySelector("rect").dispatchEvent(new MouseEvent("click", { bubbles: true }));
    notes.push(`zoomed to: ${Math.round((100 * width(image)) / width(boxes[0]))} %`);
  } catch (error) {
    notes.push(`${error}`);
  }
  document.body.dataset.notes = encodeURIComponent(notes.join("\n"));
})();
