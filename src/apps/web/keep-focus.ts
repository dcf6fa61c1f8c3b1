/** When the control that has the focus goes from the page, the headline takes it, so that Tab goes on from near by. */
export function keepFocusIn(root: HTMLElement): void {
  let focused: Element | undefined;
  root.addEventListener("focusin", ({ target }) => {
    focused = target as Element;
  });
  new MutationObserver(() => {
    if (focused?.isConnected === false && document.activeElement === document.body)
      root.querySelector("h1")?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}

/** After an act far down a small screen, this brings its result into view, and the keyboard next to the board. */
export function goToHeadline(): void {
  document.querySelector("h1")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** Once the page has been drawn again, it scrolls just far enough to show the result of an act. */
export function bringIntoView(selector: string): void {
  requestAnimationFrame(() => document.querySelector(selector)?.scrollIntoView({ block: "nearest" }));
}
