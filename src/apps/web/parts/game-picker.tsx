import type { JSX } from "preact";
import { changeRules } from "../state/changes.js";
import { go } from "../state/page.js";
import { MAX_SIDE, type Rules, USUAL_RULES } from "../state/rules.js";
import { Card, Choice, Switch } from "./controls.js";

const SIDES = Array.from({ length: MAX_SIDE }, (_, index) => index + 1);
const GAMES = { connect4: "Connect Four", tictactoe: "Tic-tac-toe" };

function change(part: Partial<Rules>): void {
  go((page) => changeRules(page, part));
}

export function GamePicker({ rules }: { rules: Rules }): JSX.Element {
  const { game, line, misere, cylinder, popout } = rules;
  const [columns, rows] = rules.size.split("x").map(Number);
  return (
    <Card title="Rules">
      <Choice
        label="Game"
        items={["connect4", "tictactoe"] as const}
        chosen={game}
        nameOf={(name) => GAMES[name]}
        onChoose={(name) => change(USUAL_RULES[name])}
      />
      <div class="choices">
        <Choice
          label="Columns"
          items={SIDES}
          chosen={columns}
          onChoose={(count) => change({ size: `${count}x${rows}` })}
        />
        <Choice
          label="Rows"
          items={SIDES}
          chosen={rows}
          onChoose={(count) => change({ size: `${columns}x${count}` })}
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
      <Switch isOn={cylinder} onFlip={(isOn) => change({ cylinder: isOn })}>
        Cylinder <small>the sides join</small>
      </Switch>
      <Switch isOn={popout} isBarred={misere || game !== "connect4"} onFlip={(isOn) => change({ popout: isOn })}>
        PopOut <small>pull your own from below</small>
      </Switch>
    </Card>
  );
}
