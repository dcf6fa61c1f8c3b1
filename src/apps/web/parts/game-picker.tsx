import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { changeBeginner, changeRules, withOtherBeginner } from "../state/changes.js";
import type { Line } from "../state/line.js";
import { go } from "../state/page.js";
import { MAX_SIDE, MAX_SOLID_COLUMNS, type Rules, shapeOf, USUAL_RULES } from "../state/rules.js";
import { Card, Choice, Switch } from "./controls.js";
import { capitalised } from "./names.js";

const SIDES = Array.from({ length: MAX_SIDE }, (_, index) => index + 1);
const CUBE = { size: "4x4x4", line: 4 };
const GAMES: Record<string, { name: string; rules: Rules }> = {
  connect4: { name: "Connect Four", rules: USUAL_RULES.connect4 },
  tictactoe: { name: "Tic-tac-toe", rules: USUAL_RULES.tictactoe },
  scoreFour: { name: "Score Four (3D)", rules: { ...USUAL_RULES.connect4, ...CUBE } },
  qubic: { name: "Qubic (3D)", rules: { ...USUAL_RULES.tictactoe, ...CUBE } },
};

function change(part: Partial<Rules>): void {
  go((page) => changeRules(page, part));
}

/** A page that was made for a module has no other game. */
export function GamePicker({ line }: { line: Line }): JSX.Element | null {
  return line.rules.game === "module" ? null : <RulesCard line={line} />;
}

function RulesCard({ line: played }: { line: Line }): JSX.Element {
  const { rules } = played;
  const otherWay = useMemo(() => withOtherBeginner(played), [played]);
  const { game, line, misere, cylinder, popout } = rules;
  const { width, rows, slices } = shapeOf(rules.size);
  const fits = (across: number, deep: number): boolean => deep === 1 || across * deep <= MAX_SOLID_COLUMNS;
  const resize = (...sides: number[]): void => change({ size: sides.join("x").replace(/(?<=x\d+)x1$/, "") });
  const solidGame = game === "connect4" ? "scoreFour" : "qubic";
  const isFlatOnly = cylinder || popout;
  return (
    <Card title="Rules">
      <div class="choices">
        <Choice
          label="Game"
          items={Object.keys(GAMES)}
          chosen={slices === 1 ? game : solidGame}
          nameOf={(key) => GAMES[key].name}
          onChoose={(key) => change(GAMES[key].rules)}
        />
        <Choice
          label="Who began"
          items={otherWay ? rules.sides.toSorted() : [rules.sides[0]]}
          chosen={rules.sides[0]}
          nameOf={capitalised}
          onChoose={() => go(changeBeginner)}
        />
      </div>
      <div class="choices">
        <Choice
          label="Columns"
          items={SIDES.filter((count) => fits(count, slices))}
          chosen={width}
          onChoose={(count) => resize(count, rows, slices)}
        />
        <Choice label="Rows" items={SIDES} chosen={rows} onChoose={(count) => resize(width, count, slices)} />
        <Choice
          label="Slices"
          items={isFlatOnly ? [1] : [...new Set([...SIDES.filter((count) => fits(width, count)), slices])]}
          chosen={slices}
          onChoose={(count) => resize(width, rows, count)}
        />
        <Choice
          label="Line"
          items={[...new Set([...SIDES.slice(1), line])]}
          chosen={line}
          onChoose={(length) => change({ line: length })}
        />
      </div>
      <Switch isOn={misere} isBarred={popout} onFlip={(isOn) => change({ misere: isOn })}>
        Misère <small>a line loses</small>
      </Switch>
      <Switch isOn={cylinder} isBarred={slices > 1} onFlip={(isOn) => change({ cylinder: isOn })}>
        Cylinder <small>the sides join</small>
      </Switch>
      <Switch
        isOn={popout}
        isBarred={misere || game !== "connect4" || slices > 1}
        onFlip={(isOn) => change({ popout: isOn })}
      >
        PopOut <small>pull your own from below</small>
      </Switch>
    </Card>
  );
}
