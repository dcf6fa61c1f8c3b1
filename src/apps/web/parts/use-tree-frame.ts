import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Scrolls a frame so that one point of its tree stays put as the tree grows: the root, in the middle, and then the
 * button that was last pressed. It also sets `--fit`, the scale at which the whole tree would be seen.
 */
export function useTreeFrame(key: string): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const frame = ref.current as HTMLElement;
    const root = frame.querySelector("li") as HTMLElement;
    const placeOf = (element: Element): number => {
      const { left, width } = element.getBoundingClientRect();
      return left + width / 2 - frame.getBoundingClientRect().left + frame.scrollLeft;
    };
    let anchor: Element = root;
    frame.scrollTo(placeOf(root) - frame.clientWidth / 2, 0);
    // The scroll is remembered, since the browser cuts it short when the tree shrinks.
    let place = placeOf(root);
    let scroll = frame.scrollLeft;
    const observer = new ResizeObserver(() => {
      const fit = Math.min(1, frame.clientWidth / root.offsetWidth, frame.clientHeight / root.offsetHeight);
      // Every node inherits it, so a change restyles them all.
      if (frame.querySelector(".fitted")) frame.style.setProperty("--fit", String(fit));
      if (!anchor.isConnected) return;
      scroll += placeOf(anchor) - place;
      place = placeOf(anchor);
      frame.scrollLeft = scroll;
    });
    for (const part of [frame, root]) observer.observe(part);
    const remember = (): void => {
      scroll = frame.scrollLeft;
    };
    const hold = ({ target }: Event): void => {
      anchor = (target as Element).closest("button") ?? anchor;
      place = placeOf(anchor);
      remember();
    };
    const listening = new AbortController();
    frame.addEventListener("scroll", remember, { signal: listening.signal });
    frame.addEventListener("click", hold, { signal: listening.signal, capture: true });
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [key]);
  return ref;
}
