// A group of buttons is one stop for Tab, and the arrow keys move within it.

const STEPS: Record<string, [right: number, down: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function middleOf(element: Element): [x: number, y: number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Goes to the nearest button that way on the screen. At the end of a row, left and right go on in reading order. */
export function moveFocus(event: KeyboardEvent): void {
  const [right, down] = STEPS[event.key] ?? [];
  if (right === undefined || down === undefined || event.altKey) return;
  event.preventDefault();
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const present = event.target as HTMLButtonElement;
  const [fromX, fromY] = middleOf(present);
  const distanceTo = (button: Element): number => {
    const [x, y] = middleOf(button);
    const along = (x - fromX) * right + (y - fromY) * down;
    const aside = Math.abs((x - fromX) * down + (y - fromY) * right);
    return along > 1 && (down !== 0 || aside < 2) ? along + 4 * aside : Infinity;
  };
  const [nearest] = buttons
    .filter((button) => distanceTo(button) < Infinity)
    .sort((a, b) => distanceTo(a) - distanceTo(b));
  (nearest ?? buttons[buttons.indexOf(present) + right])?.focus();
}
