// The plain controls, so that all look and behave alike.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { sentence } from "./names.js";

export function Action({
  isOff,
  onClick,
  children,
}: {
  isOff?: boolean;
  onClick(): void;
  children: ComponentChildren;
}): JSX.Element {
  // A button that is disabled outright would lose the keyboard's focus.
  return (
    <button type="button" class="action" aria-disabled={isOff} onClick={() => isOff || onClick()}>
      {children}
    </button>
  );
}

interface ChoiceProps<Item> {
  label: string;
  items: readonly Item[];
  chosen: Item;
  nameOf?: (item: NoInfer<Item>) => string;
  onChoose(item: Item): void;
}

export function Choice<Item>({ label, items, chosen, nameOf = String, onChoose }: ChoiceProps<Item>): JSX.Element {
  const id = useId();
  return (
    <div class="choice">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={String(chosen)}
        onChange={({ currentTarget }) => onChoose(items[currentTarget.selectedIndex])}
      >
        {items.map((item) => (
          <option key={item} value={String(item)}>
            {nameOf(item)}
          </option>
        ))}
      </select>
    </div>
  );
}

interface SwitchProps {
  isOn: boolean;
  isBarred?: boolean;
  onFlip(isOn: boolean): void;
  children: ComponentChildren;
}

export function Switch({ isOn, isBarred, onFlip, children }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={isOn}
        disabled={isBarred}
        onChange={({ currentTarget }) => onFlip(currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="card">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Fault({ id, children }: { id?: string; children?: string }): JSX.Element | null {
  return children ? (
    <p id={id} class="fault" role="alert">
      {sentence(children)}
    </p>
  ) : null;
}

/** Retry reloads, since a browser may remember a failed download until then. The address holds the state. */
export function Failure({ children }: { children?: string }): JSX.Element | null {
  return children ? (
    <div class="actions">
      <Fault>{children}</Fault>
      <Action onClick={() => location.reload()}>Retry</Action>
    </div>
  ) : null;
}
