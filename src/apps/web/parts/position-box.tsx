import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { ArbreError, PositionOptions } from "../../../browser.js";
import { goToHeadline } from "../keep-focus.js";
import { go } from "../state/page.js";
import { moversIn, paste, type Reading } from "../state/paste.js";
import { ownGame, type Rules } from "../state/rules.js";
import { SIDE_NAMES } from "../state/sides.js";
import { Action, Card, Choice, Fault, Switch } from "./controls.js";
import { capitalised, inPageWords } from "./names.js";

const orAsShown = (choice: string | undefined): string => choice ?? "as it shows";

/** What is in the box outlasts a visit to another view. */
let draft = "";

/** It names the settings that apply, since they do so while they are folded away too. */
function summaryOf({ columnsFrom, setup, mover, first, marks }: Reading): string {
  const settings = [
    columnsFrom === 0 && "columns from 0",
    setup && "a set-up",
    mover && `${mover} to move`,
    first && `${first} began`,
    marks && `marks ${marks}`,
  ];
  return ["How to read it", ...settings].filter(Boolean).join(" · ");
}

export function PositionBox({ rules, fault }: { rules: Rules; fault?: ArbreError }): JSX.Element {
  const [text, setText] = useState(draft);
  draft = text;
  const [options, setOptions] = useState<PositionOptions>({});
  const movers = useMemo(() => moversIn(text, rules, options), [text, rules, options]);
  const [chosenMover, setMover] = useState<string>();
  const mover = movers.find((name) => name === chosenMover);
  const load = (given: string, answer?: PositionOptions): void => {
    if (!go((page) => paste(page, given, { ...options, mover, ...answer })).pasteFault) goToHeadline();
  };
  return (
    <Card title="Load a position">
      <label class="note" for="position">
        {ownGame
          ? `Moves with commas between${ownGame.parse ? ", or a board as it is drawn here" : ""}`
          : `Moves such as ${rules.game === "connect4" ? "4453" : "b2,a1"}, a diagram, a link or JSON`}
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
      <Fault id="position-fault">
        {fault && (fault.sides ? "the board does not show whose turn it is. Who began?" : inPageWords(fault.message))}
      </Fault>
      {fault?.sides && (
        <div class="actions">
          {fault.sides.map((first) => (
            <Action key={first} onClick={() => load(text, { first })}>
              {capitalised(first)} began
            </Action>
          ))}
        </div>
      )}
      <Action isOff={text.trim() === ""} onClick={() => load(text)}>
        Load
      </Action>
      <details hidden={ownGame !== undefined} open={(fault && !fault.sides) || undefined}>
        <summary>{summaryOf({ ...options, mover })}</summary>
        <Switch
          isOn={options.columnsFrom === 0}
          onFlip={(isOn) => setOptions({ ...options, columnsFrom: isOn ? 0 : undefined })}
        >
          Columns count from 0
        </Switch>
        <Switch isOn={options.setup === true} onFlip={(setup) => setOptions({ ...options, setup })}>
          A set-up, with any numbers of stones
        </Switch>
        <div class="choices">
          <Choice
            label="To move"
            items={[undefined, ...movers]}
            chosen={mover}
            nameOf={orAsShown}
            onChoose={(name) => setMover(name)}
          />
          <Choice
            label="Began"
            items={[undefined, ...SIDE_NAMES]}
            chosen={options.first}
            nameOf={orAsShown}
            onChoose={(first) => setOptions({ ...options, first })}
          />
        </div>
        <label class="choice">
          <span class="note">Marks: of the side that began, the other, and an empty cell</span>
          <input
            type="text"
            placeholder="0,1,-1"
            value={String(options.marks ?? "")}
            onInput={({ currentTarget }) => setOptions({ ...options, marks: currentTarget.value || undefined })}
          />
        </label>
      </details>
    </Card>
  );
}
