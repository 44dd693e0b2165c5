// Sorts and searches the tables. Rows are only moved and hidden; no text is ever written back.
(() => {
  "use strict";
  const SEARCHABLE_ROWS = 15;
  for (const table of document.querySelectorAll("table")) {
    const rows = [...table.tBodies[0].rows];
    const headings = [...table.tHead.rows[0].cells];
    headings.forEach((heading, column) => {
      const numeric = heading.classList.contains("number");
      const key = (row) => (numeric ? Number(row.cells[column].dataset.value) : row.cells[column].textContent);
      const sort = () => {
        const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
        headings.forEach((other) => other.removeAttribute("aria-sort"));
        heading.ariaSort = descending ? "descending" : "ascending";
        const order = (a, b) => (numeric ? key(a) - key(b) : key(a).localeCompare(key(b)));
        table.tBodies[0].append(...rows.sort((a, b) => (descending ? order(b, a) : order(a, b))));
      };
      heading.tabIndex = 0;
      heading.addEventListener("click", sort);
      heading.addEventListener("keydown", (event) => event.key === "Enter" && sort());
    });
    if (rows.length > SEARCHABLE_ROWS) {
      const field = Object.assign(document.createElement("input"), { type: "search", className: "rows", placeholder: "Search the rows", ariaLabel: "Search the rows" });
      table.parentNode.before(field);
      field.addEventListener("keydown", (event) => event.stopPropagation());
      field.addEventListener("input", () => {
        const wanted = field.value.toLowerCase();
        rows.forEach((row) => (row.hidden = !row.textContent.toLowerCase().includes(wanted)));
      });
    }
  }
})();
