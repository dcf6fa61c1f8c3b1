import type { JSX } from "preact";
import { goToPly } from "../state/changes.js";
import type { Line } from "../state/line.js";
import { go } from "../state/page.js";
import { Card } from "./controls.js";
import { MoveList } from "./move-list.js";

export function MovesCard({ line: { rules, moves, positions, ply } }: { line: Line }): JSX.Element {
  return (
    <Card title="Moves">
      {moves.length === 0 && (
        <p class="note">None yet. Choose a {{ connect4: "column", tictactoe: "cell", module: "move" }[rules.game]}.</p>
      )}
      <MoveList
        rules={rules}
        moves={moves}
        from={positions[0]}
        played={ply}
        onChoose={(chosen) => go((page) => goToPly(page, chosen))}
      />
    </Card>
  );
}
