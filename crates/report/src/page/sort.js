"use strict";
// Makes each header a button that sorts its table: up, then down. Ties keep their order, and blanks go last.
const collator = new Intl.Collator("en", { numeric: true });

function sortKey(cell) {
  if (!cell.classList.contains("number")) return cell.textContent || null;
  const number = parseFloat(cell.textContent.replaceAll(",", "").replaceAll("−", "-"));
  return Number.isNaN(number) ? null : number;
}

function sortBy(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const body = header.closest("table").tBodies[0];
  const keyed = Array.from(body.rows, (row) => ({ row, key: sortKey(row.cells[header.cellIndex]) }));
  keyed.sort(({ key: one }, { key: other }) => {
    if (one === null || other === null) return (one === null) - (other === null);
    return sign * (typeof one === "number" ? one - other : collator.compare(one, other));
  });
  body.append(...keyed.map(({ row }) => row));
}

for (const header of document.querySelectorAll("thead th")) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  button.addEventListener("click", () => sortBy(header));
  header.append(button);
}
