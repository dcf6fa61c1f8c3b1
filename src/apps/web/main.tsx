import { render } from "preact";
import { App } from "./app.js";
import { keepFocusIn } from "./keep-focus.js";
import { followHistory } from "./state/page.js";
import { loadOwnGame } from "./state/rules.js";

const root = document.getElementById("app") as HTMLElement;
loadOwnGame().then(
  () => {
    followHistory();
    render(<App />, root);
    keepFocusIn(root);
  },
  ({ message }: Error) => {
    root.textContent = `The game cannot be loaded. In a browser, a module must be one file with no imports. ${message}`;
  },
);
