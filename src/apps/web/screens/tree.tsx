import type { JSX } from "preact";
import { useReducer, useState } from "preact/hooks";
import { bringIntoView } from "../keep-focus.js";
import { Action, Card, Choice, Switch } from "../parts/controls.js";
import { GamePicker } from "../parts/game-picker.js";
import { nameOf, turnOf } from "../parts/names.js";
import { SearchStatus } from "../parts/search-status.js";
import { saveTree } from "../parts/tree-picture.js";
import { useTreeFrame } from "../parts/use-tree-frame.js";
import { Verdict } from "../parts/verdict.js";
import { useFlag } from "../solving/use-flag.js";
import { OPEN_WINDOW } from "../solving/windows.js";
import { DEPTHS } from "../state/address.js";
import type { Page } from "../state/changes.js";
import type { Line } from "../state/line.js";
import { amend, goAlong, playFrom } from "../state/page.js";
import { keyOf } from "../state/rules.js";
import { TreeNode } from "./tree-node.js";

/** The most nodes that are unfolded without a click on each. */
const MAX_NODES = 400;

function goUp(plyOf: (line: Line) => number): void {
  goAlong((line) => line.at(plyOf(line)));
  bringIntoView(".tree-frame");
}

export function TreeScreen({ line, depth: wanted, symmetry, alphaBeta }: Page): JSX.Element {
  const { rules, position } = line;
  const [searches, countSearches] = useReducer((count: number, change: number) => count + change, 0);
  // Merging leaves about half of the nodes, or fewer.
  const room = symmetry ? 2 * MAX_NODES : MAX_NODES;
  const depths = DEPTHS.filter((plies) => plies === 1 || position.moves().length ** plies <= room);
  const depth = Math.min(wanted ?? ((position.board?.flat() ?? position.moves()).length <= 9 ? 2 : 1), depths.length);
  const key = `${keyOf(position)} ${depth}`;
  const [isPaused, setPaused] = useFlag(key);
  const goTo = (path: readonly string[]): void => {
    playFrom(position, path);
    bringIntoView(".tree-frame");
  };
  // What is unfolded outlasts a change of rules.
  const shape = `${position.text} ${depth}`;
  const [held, setHeld] = useState({ shape, folds: {} });
  const folds = held.shape === shape ? held.folds : {};
  const setOpen = (path: readonly string[], isOpen: boolean): void =>
    setHeld({ shape, folds: { ...folds, [path.join()]: isOpen } });
  const [isFitted, setFitted] = useState(false);
  const frame = useTreeFrame(`${key} ${symmetry} ${isFitted}`);

  return (
    <>
      <section class="stage" aria-label="The game tree">
        <Verdict headline="The game tree" player={position.result ? undefined : position.toMove}>
          {turnOf(line)}
          {line.ply > 0 && ` · after ${line.played.join(" ")}`}
        </Verdict>
        <div class="tree-frame" ref={frame}>
          <ul class={isFitted ? "tree fitted" : "tree"}>
            <TreeNode
              key={key}
              position={position}
              path={[]}
              window={alphaBeta ? OPEN_WINDOW : undefined}
              settings={{ rules, depth, folds, setOpen, mergesImages: symmetry, isPaused, countSearches, goTo }}
            />
          </ul>
        </div>
        <div class="actions">
          <Action isOff={line.ply === 0} onClick={() => goUp((now) => now.ply - 1)}>
            Up one move
          </Action>
          <Action isOff={line.ply === 0} onClick={() => goUp(() => 0)}>
            To the start
          </Action>
          <Switch isOn={isFitted} onFlip={setFitted}>
            Fit
          </Switch>
          <Action onClick={() => saveTree(frame.current as Element)}>Save as SVG</Action>
        </div>
        {isFitted && (
          <p class="note legend">Fit shows the tree's shape. To read its boards, turn Fit off or save it as SVG.</p>
        )}
        {searches > 0 && <SearchStatus key={key} doing="Solving" isPaused={isPaused} onPause={setPaused} />}
      </section>
      <aside>
        <Card title="Tree">
          <Choice
            label="Plies unfolded"
            items={depths}
            chosen={depth}
            onChoose={(chosen) => amend(() => ({ depth: chosen }))}
          />
          {depths.length < DEPTHS.length && (
            <p class="note">More plies would be too many boards at once here. Unfold further with +.</p>
          )}
          <Switch isOn={symmetry} onFlip={(isOn) => amend(() => ({ symmetry: isOn }))}>
            Merge mirror images
          </Switch>
          <Switch isOn={alphaBeta} onFlip={(isOn) => amend(() => ({ alphaBeta: isOn }))}>
            Show what alpha-beta skips
          </Switch>
          {alphaBeta && depth === 1 && (
            <p class="note">Alpha-beta tries every first move, so it skips nothing until a second ply is unfolded.</p>
          )}
          <p class="note">
            {nameOf(rules, "first")} moves at MAX and {nameOf(rules, "second")} at MIN. Thick lines are best moves.
            Choose a board to go there, or + to unfold it.
          </p>
        </Card>
        <GamePicker line={line} />
      </aside>
    </>
  );
}
