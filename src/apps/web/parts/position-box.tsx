import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PositionOptions } from "../../../browser.js";
import { goToHeadline } from "../keep-focus.js";
import { go } from "../state/page.js";
import { paste } from "../state/paste.js";
import type { Rules } from "../state/rules.js";
import { Action, Card, Choice, Fault, Switch } from "./controls.js";

const orAsShown = (choice: string | undefined): string => choice ?? "as it shows";

/** What is in the box outlasts a visit to another view. */
let draft = "";

/** It names the settings that apply, since they do so while they are folded away too. */
function summaryOf({ zeroBased, toMove, first }: PositionOptions): string {
  const settings = [zeroBased && "columns from 0", toMove && `${toMove} to move`, first && `${first} began`];
  return ["How to read it", ...settings].filter(Boolean).join(" · ");
}

export function PositionBox({ rules, fault }: { rules: Rules; fault?: string }): JSX.Element {
  const [text, setText] = useState(draft);
  draft = text;
  const [options, setOptions] = useState<PositionOptions>({});
  const load = (given: string): void => {
    if (!go((page) => paste(page, given, options)).pasteFault) goToHeadline();
  };
  return (
    <Card title="Load a position">
      <label class="note" for="position">
        Moves such as {rules.game === "connect4" ? "4453" : "b2,a1"}, a diagram, a link or JSON
      </label>
      <textarea
        id="position"
        rows={Math.min(Math.max(text.split("\n").length, 2), 10)}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        aria-invalid={fault !== undefined}
        aria-describedby={fault && "position-fault"}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey) return;
          event.preventDefault();
          if (event.currentTarget.value.trim()) load(event.currentTarget.value);
        }}
      />
      <Fault id="position-fault">{fault}</Fault>
      <Action isOff={text.trim() === ""} onClick={() => load(text)}>
        Load
      </Action>
      <details open={fault !== undefined || undefined}>
        <summary>{summaryOf(options)}</summary>
        <Switch isOn={options.zeroBased === true} onFlip={(zeroBased) => setOptions({ ...options, zeroBased })}>
          Columns count from 0 <small>--zero-based</small>
        </Switch>
        <div class="choices">
          <Choice
            label="To move (--to-move)"
            items={[undefined, "first", "second"] as const}
            chosen={options.toMove}
            nameOf={orAsShown}
            onChoose={(toMove) => setOptions({ ...options, toMove })}
          />
          <Choice
            label="Began (--first)"
            items={[undefined, "x", "o"] as const}
            chosen={options.first}
            nameOf={orAsShown}
            onChoose={(first) => setOptions({ ...options, first })}
          />
        </div>
      </details>
    </Card>
  );
}
