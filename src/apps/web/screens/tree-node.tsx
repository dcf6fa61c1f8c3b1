import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Position } from "../../../browser.js";
import { type Winner, winnerOf } from "../../views/words.js";
import { Failure } from "../parts/controls.js";
import { verdictOf } from "../parts/names.js";
import { onSingleClick } from "../parts/single-click.js";
import { SmallBoard, SmallPicture } from "../parts/small-board.js";
import { analyse, type Findings, valueOfPosition } from "../solving/analysis.js";
import { solverFor } from "../solving/solver.js";
import { type Task, useTask } from "../solving/use-task.js";
import { isClosed, narrowed, type SearchWindow } from "../solving/windows.js";
import { keyOf, type Rules } from "../state/rules.js";

/** What all the nodes of a tree have in common. */
interface TreeSettings {
  readonly rules: Rules;
  /** How many plies are unfolded at first. */
  readonly depth: number;
  /** Whether each node that the person has folded or unfolded is open, by its path. */
  readonly folds: Readonly<Record<string, boolean>>;
  setOpen(path: readonly string[], isOpen: boolean): void;
  readonly mergesImages: boolean;
  readonly isPaused: boolean;
  /** Hears of each search that begins, and by -1 of each that ends. */
  countSearches(change: number): void;
  goTo(path: readonly string[]): void;
}

interface NodeProps {
  settings: TreeSettings;
  position: Position;
  /** The moves from the root. */
  path: readonly string[];
  /** What the parent's search has proven. */
  known?: { winner: Winner; plies: number | null; isBest: boolean };
  /** Present if the tree shows what alpha-beta skips. */
  window?: SearchWindow;
}

/** Only the tree's shape is wanted here, so its leaves get no time. */
async function distinctMoves(position: Position, { signal, report }: Task<string[]>): Promise<void> {
  const { nodes } = await solverFor(position).tree(position, { depth: 1, symmetry: true, time: 1, signal });
  report(nodes[0].moves.map(({ move }) => move));
}

export function TreeNode({ settings, position, path, known, window }: NodeProps): JSX.Element {
  const { rules, mergesImages, countSearches } = settings;
  const isOpen = !position.result && (settings.folds[path.join()] ?? path.length < settings.depth);
  const key = keyOf(position);
  const search = useTask<Findings>(key, (task) => analyse(position, task, {}), !isOpen || settings.isPaused);
  const distinct = useTask<string[]>(key, (task) => distinctMoves(position, task), !isOpen || !mergesImages);
  const isSearching = isOpen && !search.isDone;
  useLayoutEffect(() => {
    if (!isSearching) return;
    countSearches(1);
    return () => countSearches(-1);
  }, [isSearching, countSearches]);

  const values = search.state?.moves ?? [];
  const own = valueOfPosition(values);
  const isKnownFromAbove = known && known.winner !== "unknown" && own.plies === null;
  const found = isKnownFromAbove ? known : { winner: winnerOf(position.toMove, own), plies: own.plies };
  const { winner, plies } = position.result ? { winner: position.result, plies: 0 } : found;
  const caption = verdictOf(rules, winner, plies);
  // The whole tree is drawn again as each search ends, and the boards are most of that work.
  const picture = useMemo(
    () => (position.board ? <SmallBoard position={position} /> : <SmallPicture position={position} />),
    [position],
  );
  const isPruned = isClosed(window);
  let turn = position.toMove === "first" ? "MAX" : "MIN";
  if (isPruned) turn = "pruned";
  else if (position.result) turn = "end";
  const name = path.length === 0 ? "The present position" : `After ${path.join(", ")}`;
  const children = useMemo(
    () => (isOpen ? position.moves().map((move) => ({ move, child: position.play(move) })) : []),
    [position, isOpen],
  );

  return (
    <li class={known?.isBest ? "best" : ""}>
      {path.length > 0 && (
        <span class="edge" aria-hidden="true">
          {path.at(-1)}
        </span>
      )}
      <button
        type="button"
        class={`node ${winner}${isPruned ? " pruned" : ""}`}
        data-path={path.join()}
        aria-label={`${name}${known?.isBest ? ", a best move" : ""}: ${turn}, ${caption}`}
        onClick={onSingleClick(() => settings.goTo(path))}
      >
        <span class="turn">{turn}</span> {picture} <span class="caption">{caption}</span>
      </button>
      {!position.result && (
        <button
          type="button"
          class="fold"
          aria-expanded={isOpen}
          aria-label={`Moves ${name.toLowerCase().replace(/^the/, "from the")}`}
          onClick={({ currentTarget }) => {
            settings.setOpen(path, !isOpen);
            // Its margin makes room for the boards that unfold below it.
            if (!isOpen) currentTarget.scrollIntoView({ block: "nearest" });
          }}
        >
          {isOpen ? "−" : "+"}
        </button>
      )}
      <Failure>{search.error ?? distinct.error}</Failure>
      {isOpen && (
        <ul>
          {children.map(({ move, child }, index) => {
            const value = values[index];
            const proven = value && {
              winner: winnerOf(position.toMove, value),
              plies: value.plies && value.plies - 1,
              isBest: value.best,
            };
            const elders = values.slice(0, index).map((elder) => winnerOf(position.toMove, elder));
            const isShown = !mergesImages || distinct.state?.includes(move);
            return (
              isShown && (
                <TreeNode
                  key={move}
                  settings={settings}
                  position={child}
                  path={[...path, move]}
                  known={proven}
                  window={window && narrowed(window, position.toMove, elders)}
                />
              )
            );
          })}
        </ul>
      )}
    </li>
  );
}
