import Table from "cli-table3";

const EDGES = ["top", "bottom"].flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`]);
const SIDES = ["left", "mid", "right"].flatMap((side) => [side, `${side}-mid`]);
const NO_LINES = Object.fromEntries([...EDGES, ...SIDES].map((part) => [part, ""]));

/** Right-aligned columns under their names. */
export function formatTable(head: string[], rows: string[][]): string {
  const table = new Table({
    head,
    chars: { ...NO_LINES, middle: "  " },
    colAligns: head.map(() => "right"),
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
  });
  table.push(...rows);
  return table.toString();
}

export function markdownTable(head: string[], rows: string[][]): string {
  const escaped = (cell: string): string => cell.replace(/[|\\<]/g, "\\$&");
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.map(escaped).join(" | ")} |`).join("\n");
}
