// The package in a browser.

import { browserHost } from "./browser/host.js";
import { installHost } from "./host/host.js";

installHost(browserHost);

export * from "./api.js";
