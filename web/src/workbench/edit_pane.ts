// The list of tables and files, the one that is open, and the problems.
import { button, type Content, element, replaceContent } from "../ui/dom";
import { type Bench, whenChanged } from "./bench";
import type { Problem, State } from "./data";
import { problemsPane } from "./problems";
import { TableEditor } from "./table_editor";
import { TextEditor } from "./text_editor";
import { say } from "./words";

interface Item {
  id: string;
  name: string;
  isDraft: boolean;
  problems: number;
}

const OPEN_KEY = "open";

function groupsOf({ tables, files, problems }: State): [string, Item[]][] {
  const errors = problems.filter(({ severity }) => severity === "error");
  // What lies at the top of the folder is most often the heart of the game.
  const depth = ({ file }: State["tables"][number]) => file.split("/").length;
  const tableItems = [...tables]
    .sort((a, b) => depth(a) - depth(b))
    .map(({ name, file }) => ({
      id: `table ${name}`,
      name,
      isDraft: files.some((each) => each.name === file && each.diff !== null),
      problems: errors.filter(({ cell }) => cell?.table === name).length,
    }));
  const fileItems = (areRules: boolean) =>
    files
      .filter(({ rules, editable }) => editable && rules === areRules)
      .map(({ name, diff }) => ({
        id: `file ${name}`,
        name,
        isDraft: diff !== null,
        problems: errors.filter(({ place }) => place?.file === name).length,
      }));
  return [
    [say("Tables"), tableItems],
    [say("Rules"), fileItems(true)],
    [say("Files as text"), fileItems(false)],
  ];
}

export class EditPane {
  readonly element = element("div", "edit-pane");
  readonly #bench: Bench;
  readonly #list = element("nav", "contents");
  readonly #holder = element("div", "editors");
  readonly #missing = element("p", "placeholder", say("This cannot be shown now. See the problems below."));
  /** Each keeps its place and its history while another is open. */
  readonly #editors = new Map<string, TableEditor | TextEditor>();
  #open = sessionStorage.getItem(OPEN_KEY) ?? "";

  constructor(bench: Bench) {
    this.#bench = bench;
    this.#holder.append(this.#missing);
    this.element.append(this.#list, this.#holder, problemsPane(bench));
    const ids = groupsOf(bench.state).flatMap(([, items]) => items.map(({ id }) => id));
    if (!ids.includes(this.#open)) this.#open = ids[0] ?? "";
    bench.on("state", () => this.#show(this.#open));
    bench.on("reveal", (problem) => this.#reveal(problem));
  }

  readonly #drawList = whenChanged(([groups, open]: [[string, Item[]][], string]) => {
    const link = ({ id, name, isDraft, problems }: Item): Content => {
      const count = problems > 0 && element("span", "count", String(problems));
      const result = button([element("span", {}, name), count], () => this.#show(id), isDraft ? "item draft" : "item");
      result.setAttribute("aria-current", String(id === open));
      return result;
    };
    const hadFocus = this.#list.contains(document.activeElement);
    const filled = groups.filter(([, items]) => items.length > 0);
    replaceContent(
      this.#list,
      filled.map(([title, items]) => [element("h3", {}, title), items.map(link)]),
    );
    if (hadFocus) this.#list.querySelector<HTMLElement>("[aria-current=true]")?.focus();
  });

  #editorFor(id: string): TableEditor | TextEditor | undefined {
    const { tables, files } = this.#bench.state;
    const table = tables.find(({ name }) => id === `table ${name}`);
    const file = files.find(({ name, editable }) => editable && id === `file ${name}`);
    let editor = table || file ? this.#editors.get(id) : undefined;
    if (editor) return editor;
    if (table) editor = new TableEditor(this.#bench, table.name);
    if (file) editor = new TextEditor(this.#bench, file);
    if (!editor) return undefined;
    this.#holder.append(editor.element);
    this.#editors.set(id, editor);
    return editor;
  }

  #show(id: string): TableEditor | TextEditor | undefined {
    const editor = this.#editorFor(id);
    this.#open = id;
    sessionStorage.setItem(OPEN_KEY, id);
    this.#drawList([groupsOf(this.#bench.state), id]);
    for (const each of this.#editors.values()) each.element.hidden = each !== editor;
    this.#missing.hidden = editor !== undefined;
    this.#bench.soon("update the editor", 0, async () => this.#editorFor(this.#open)?.update());
    return editor;
  }

  #reveal(problem: Pick<Problem, "place" | "cell">): void {
    const { cell, place } = problem;
    const editor = place && this.#show(cell ? `table ${cell.table}` : `file ${place.file}`);
    void this.#bench.inTurn(async () => editor?.reveal(problem));
  }
}
