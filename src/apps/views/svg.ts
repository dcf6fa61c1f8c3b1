import escapeHtml from "escape-html";

export function text(x: number, y: number, content: string, attributes = ""): string {
  const safe = escapeHtml(content.replace(/\p{Cc}/gu, " "));
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${attributes}>${safe}</text>`;
}

export function polyline(points: readonly (readonly number[])[], attributes: string): string {
  return `<polyline points="${points.map((point) => point.map((at) => at.toFixed(1))).join(" ")}" fill="none" ${attributes}/>`;
}

export function rule(left: number, y: number, width: number, attributes: string): string {
  return polyline(
    [left, left + width].map((x) => [x, y]),
    attributes,
  );
}

export function rectangle(x: number, y: number, width: number, height: number, fill: string): string {
  return `<rect x="${x.toFixed(1)}" y="${y.toFixed(1)}" width="${width.toFixed(1)}" height="${height}" fill="${fill}"/>`;
}
