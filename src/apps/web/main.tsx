import { render } from "preact";
import { App } from "./app.js";
import { keepFocusIn } from "./keep-focus.js";

const root = document.getElementById("app") as HTMLElement;
render(<App />, root);
keepFocusIn(root);
