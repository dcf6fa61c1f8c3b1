import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { counted } from "../views/words.js";
import { Fault } from "./parts/controls.js";
import { AnalyseScreen } from "./screens/analyse.js";
import { BenchmarkScreen } from "./screens/benchmark.js";
import { PlayScreen } from "./screens/play.js";
import { TreeScreen } from "./screens/tree.js";
import { SHARES_MEMORY } from "./solving/solver.js";
import { addressOf, type Page, VIEWS } from "./state/address.js";
import { go, usePage } from "./state/page.js";
import { keyOf } from "./state/rules.js";

const SCREENS = {
  analyse: { name: "Analyse", Screen: AnalyseScreen },
  play: { name: "Play", Screen: PlayScreen },
  tree: { name: "Tree", Screen: TreeScreen },
  benchmark: { name: "Benchmark", Screen: BenchmarkScreen },
};

/** Whoever brings a new position to play has the move, so nothing happens unasked. */
function turnedTo(page: Page, view: Page["view"]): Page {
  const { position } = page.line;
  const leftPlayAt = page.view === "play" ? keyOf(position) : page.leftPlayAt;
  const isNew = view === "play" && leftPlayAt !== keyOf(position) && !position.result;
  return { ...page, view, leftPlayAt, fault: undefined, side: isNew ? position.toMove : page.side };
}

function Tab({ page, view }: { page: Page; view: Page["view"] }): JSX.Element {
  const onClick = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go((now) => turnedTo(now, view));
  };
  return (
    <a href={addressOf(turnedTo(page, view))} aria-current={view === page.view ? "page" : undefined} onClick={onClick}>
      {SCREENS[view].name}
    </a>
  );
}

export function App(): JSX.Element {
  const page = usePage();
  const { name, Screen } = SCREENS[page.view];
  const { game, text } = page.line.position;
  useEffect(() => {
    document.title = `${name}${text === "start" ? "" : ` ${text.slice(0, 50)}`} · ${game.name} · arbre`;
  }, [name, text, game]);
  const threads = SHARES_MEMORY ? navigator.hardwareConcurrency : 1;
  return (
    <>
      <header>
        <p class="brand">
          <b>arbre</b> <span>{game.name}</span>
        </p>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <Tab key={view} page={page} view={view} />
          ))}
        </nav>
      </header>
      <main data-view={page.view}>
        <Fault>{page.fault && `this link could not be followed: ${page.fault}`}</Fault>
        <Screen {...page} />
      </main>
      <footer>Solved on this device, on {counted(threads, "thread")}. Nothing is sent anywhere.</footer>
    </>
  );
}
