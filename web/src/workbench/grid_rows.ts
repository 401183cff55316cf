// Draws the rows of a table that are in sight, and no others.
import { element, replaceContent } from "../ui/dom";
import type { Table } from "./data";

export const ROW_HEIGHT = 30;
const NUMBERS_WIDTH = 56;
const SPARE_ROWS = 8;

/** `row` counts among those that are shown. */
export interface Position {
  row: number;
  column: number;
}

function widthOf(text: string): number {
  const start = text.slice(0, 60);
  return 7.6 * start.length + 6.4 * start.replace(/[ -\u10ff]/g, "").length;
}

function columnWidths({ columns, rows }: Table): number[] {
  const sample = rows.filter((_, row) => row % Math.ceil(rows.length / 300) === 0);
  return columns.map(({ name }, column) => {
    const widest = Math.max(widthOf(name), ...sample.map((row) => widthOf(row[column] ?? "")));
    return Math.round(Math.min(380, Math.max(64, widest + 24)));
  });
}

function write(cell: Element, text: string, classes: (string | false | undefined)[]): void {
  const className = classes.filter(Boolean).join(" ");
  if (cell.textContent !== text) cell.textContent = text;
  if (cell.className !== className) cell.className = className;
}

export class GridRows {
  readonly element = element("div", "sheet");
  /** Things that are placed over cells go here. */
  readonly body = element("div", "sheet-body");
  readonly #header = element("div", { class: "sheet-row sheet-header", role: "row", "aria-rowindex": "1" });
  readonly #lines = element("div", { role: "rowgroup" });
  readonly #grid = element("div", { class: "sheet-grid", role: "table" }, this.#header, this.body);
  readonly #drawn = new Map<number, HTMLElement>();
  #table: Table | undefined;
  #shown: readonly number[] = [];
  #marks = new Map<string, string>();
  #widths: number[] = [];

  constructor() {
    this.body.append(this.#lines);
    this.element.append(this.#grid);
    this.element.addEventListener("scroll", () => this.#drawInSight(), { passive: true });
    new ResizeObserver(() => this.#drawInSight()).observe(this.element);
  }

  /** `marks` has classes for cells by "row name", and for rows by "row". */
  show(table: Table, shown: readonly number[], marks: Map<string, string>): void {
    // Widths that followed each edit would move the cell that is being typed in.
    if (table.columns.length !== this.#widths.length) {
      this.#widths = columnWidths(table);
      this.#lines.replaceChildren();
      this.#drawn.clear();
    }
    [this.#table, this.#shown, this.#marks] = [table, shown, marks];
    const widths = [NUMBERS_WIDTH, ...this.#widths].map((width) => `${width}px`);
    this.#grid.style.setProperty("--widths", widths.join(" "));
    this.#grid.setAttribute("aria-rowcount", String(shown.length + 1));
    this.body.style.height = `${shown.length * ROW_HEIGHT}px`;
    const headers = table.columns.map(({ name, numeric }) =>
      element("div", { role: "columnheader", class: numeric ? "numeric" : "" }, name),
    );
    replaceContent(this.#header, [element("div", { role: "columnheader" }), headers]);
    // A cell that was replaced would take a screen reader's place with it, and a click that is on its way.
    for (const [index, line] of this.#drawn) this.#fill(line, index);
    this.#drawInSight();
  }

  /** Within `body`. The first column stays in sight. */
  boxOf({ row, column }: Position): { left: number; top: number; width: number } {
    const before = this.#widths.slice(0, column).reduce((sum, width) => sum + width, NUMBERS_WIDTH);
    const left = before + (column === 0 ? this.element.scrollLeft : 0);
    return { left, top: row * ROW_HEIGHT, width: this.#widths[column] ?? 0 };
  }

  positionOf(target: EventTarget | null): Position | undefined {
    const cell = target instanceof Element ? target.closest<HTMLElement>("[role=cell], [role=rowheader]") : null;
    const row = Number(cell?.parentElement?.getAttribute("aria-rowindex")) - 2;
    return cell ? { row, column: Number(cell.dataset.column ?? 0) } : undefined;
  }

  scrollTo(position: Position): void {
    const { left, top, width } = this.boxOf(position);
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const fixed = NUMBERS_WIDTH + (this.#widths[0] ?? 0);
    this.element.scrollTop = Math.min(top, Math.max(scrollTop, top + 2 * ROW_HEIGHT - clientHeight));
    if (position.column === 0) return;
    this.element.scrollLeft = Math.min(left - fixed, Math.max(scrollLeft, left + width - clientWidth));
  }

  #drawInSight(): void {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(this.#shown.length, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    for (const [index, line] of this.#drawn) {
      if (index >= first && index < end) continue;
      line.remove();
      this.#drawn.delete(index);
    }
    for (let index = first; index < end; index++) {
      if (!this.#drawn.has(index)) this.#drawn.set(index, this.#lines.appendChild(this.#line(index)));
    }
  }

  #line(index: number): HTMLElement {
    const number = element("div", { role: "rowheader" });
    const cells = this.#widths.map((_, column) => element("div", { role: "cell", "data-column": String(column) }));
    const line = element("div", { class: "sheet-row", role: "row", "aria-rowindex": String(index + 2) }, number, cells);
    line.style.top = `${index * ROW_HEIGHT}px`;
    this.#fill(line, index);
    return line;
  }

  #fill(line: HTMLElement, index: number): void {
    const row = this.#shown[index] ?? 0;
    const [number, ...cells] = line.children;
    if (number) write(number, String(row + 1), [this.#marks.get(String(row))]);
    for (const [column, cell] of cells.entries()) {
      const { name, numeric } = this.#table?.columns[column] ?? {};
      const text = this.#table?.rows[row]?.[column] ?? "";
      write(cell, text.slice(0, 200), [numeric && "numeric", this.#marks.get(`${row} ${name}`)]);
    }
  }
}
