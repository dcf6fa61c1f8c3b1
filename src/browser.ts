// The package in a browser.

import { browserHost } from "./hosts/browser/host.js";
import { installHost } from "./solver/session/host.js";

installHost(browserHost);

export * from "./api.js";
