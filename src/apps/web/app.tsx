import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { counted } from "../views/words.js";
import { Messages } from "./parts/messages.js";
import { SidesInPlay } from "./parts/stone.js";
import { AnalyseScreen } from "./screens/analyse.js";
import { BenchmarkNotice, BenchmarkScreen } from "./screens/benchmark.js";
import { PlayScreen } from "./screens/play.js";
import { TreeScreen } from "./screens/tree.js";
import { SHARES_MEMORY } from "./solving/solver.js";
import { addressOf, VIEWS } from "./state/address.js";
import { type Page, turnTo } from "./state/changes.js";
import { go, usePage } from "./state/page.js";
import { coloursOf } from "./state/sides.js";

const SCREENS = {
  analyse: { name: "Analyse", Screen: AnalyseScreen },
  play: { name: "Play", Screen: PlayScreen },
  tree: { name: "Tree", Screen: TreeScreen },
  benchmark: { name: "Benchmark", Screen: BenchmarkScreen },
};

function Tab({ page, view }: { page: Page; view: Page["view"] }): JSX.Element {
  const onClick = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go((now) => turnTo(now, view));
  };
  return (
    <a
      href={addressOf({ ...page, ...turnTo(page, view) })}
      aria-current={view === page.view ? "page" : undefined}
      onClick={onClick}
    >
      {SCREENS[view].name}
    </a>
  );
}

export function App(): JSX.Element {
  const page = usePage();
  const { name, Screen } = SCREENS[page.view];
  const { game, text } = page.line.position;
  const { sides } = page.line.rules;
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
      <main data-view={page.view} style={coloursOf(sides)}>
        <Messages {...page} />
        {page.view !== "benchmark" && <BenchmarkNotice />}
        <SidesInPlay.Provider value={sides}>
          <Screen {...page} />
        </SidesInPlay.Provider>
      </main>
      <footer>Solved on this device, on {counted(threads, "thread")}. Nothing is sent anywhere.</footer>
    </>
  );
}
