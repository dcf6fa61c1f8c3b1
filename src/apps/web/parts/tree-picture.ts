// Saves the tree as it is unfolded on the screen, in the same places and colours.

import { polyline, text } from "../../views/svg.js";

function paintOf(element: Element): string {
  const { stroke, strokeWidth } = getComputedStyle(element);
  return `stroke="${stroke}" stroke-width="${strokeWidth}"`;
}

const DASHES: Record<string, string> = { dashed: "4 3", dotted: "1 2" };

function borderOf(element: Element): string {
  const { borderLeftColor, borderLeftWidth, borderLeftStyle } = getComputedStyle(element);
  return `stroke="${borderLeftColor}" stroke-width="${borderLeftWidth}" stroke-dasharray="${DASHES[borderLeftStyle] ?? "none"}"`;
}

function fontOf(element: Element): string {
  const { color, fontStyle, fontWeight } = getComputedStyle(element);
  return `fill="${color}" font-style="${fontStyle}" font-weight="${fontWeight}"`;
}

function pictureOf(root: HTMLElement): string {
  const origin = root.getBoundingClientRect();
  const scale = root.offsetWidth / origin.width;
  const boxOf = (element: Element): DOMRect => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect((x - origin.x) * scale, (y - origin.y) * scale, width * scale, height * scale);
  };
  const placed = ({ x, y, width, height }: DOMRect): string => `x="${x}" y="${y}" width="${width}" height="${height}"`;
  const words = (element: Element): string => {
    const { x, width, bottom } = boxOf(element);
    return text(x + width / 2, bottom - 4, element.textContent ?? "", fontOf(element));
  };
  const edgeTo = (node: Element, edge: Element): string => {
    const parent = node.closest("ul")?.parentElement?.querySelector(".node") as Element;
    const from = boxOf(parent);
    const to = boxOf(node);
    const bar = boxOf(edge).y;
    const start = from.x + from.width / 2;
    const end = to.x + to.width / 2;
    return [
      polyline(
        [
          [start, from.bottom],
          [start, bar],
          [end, bar],
        ],
        'stroke="gray"',
      ),
      polyline(
        [
          [end, bar],
          [end, to.y],
        ],
        borderOf(edge),
      ),
      text(end + 5, to.y - 10, edge.textContent ?? "", `${fontOf(edge)} text-anchor="start"`),
    ].join("");
  };
  const nodes = [...root.querySelectorAll(".node")].flatMap((node) => {
    const [turn, board, caption] = node.children;
    const { backgroundColor } = getComputedStyle(node);
    const paths = [...board.children].map((part) =>
      part.localName === "text"
        ? `<g fill="${getComputedStyle(part).fill}">${new XMLSerializer().serializeToString(part)}</g>`
        : `<path d="${part.getAttribute("d")}" ${paintOf(part)}/>`,
    );
    return [
      node.previousElementSibling ? edgeTo(node, node.previousElementSibling) : "",
      `<rect ${placed(boxOf(node))} rx="9" fill="${backgroundColor}" ${borderOf(node)}/>`,
      `<rect ${placed(boxOf(board))} rx="3" fill="${getComputedStyle(board).backgroundColor}"/>`,
      `<svg ${placed(boxOf(board))} viewBox="${board.getAttribute("viewBox")}" fill="none" stroke-linecap="round">${paths.join("")}</svg>`,
      words(turn) + words(caption),
    ];
  });
  const paper = getComputedStyle(root.closest(".tree-frame") as Element).backgroundColor;
  const { offsetWidth: width, offsetHeight: height } = root;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="11" text-anchor="middle"><rect width="100%" height="100%" fill="${paper}"/>${nodes.join("\n")}</svg>\n`;
}

export function saveTree(frame: Element): void {
  const picture = pictureOf(frame.querySelector("li") as HTMLElement);
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(picture)}`;
  Object.assign(document.createElement("a"), { href, download: "arbre-tree.svg" }).click();
}
