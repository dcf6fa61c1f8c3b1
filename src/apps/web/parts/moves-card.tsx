import type { JSX } from "preact";
import { goToPly } from "../state/changes.js";
import type { Line } from "../state/line.js";
import { go } from "../state/page.js";
import { Card } from "./controls.js";
import { MoveList } from "./move-list.js";

export function MovesCard({ line: { rules, moves, positions, ply } }: { line: Line }): JSX.Element {
  return (
    <Card title="Moves">
      {moves.length === 0 && <p class="note">None yet. Choose a {rules.game === "connect4" ? "column" : "cell"}.</p>}
      <MoveList
        rules={rules}
        moves={moves}
        starter={positions[0].toMove}
        played={ply}
        onChoose={(chosen) => go((page) => goToPly(page, chosen))}
      />
    </Card>
  );
}
