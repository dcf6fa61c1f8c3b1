// The package in Node.

import { installHost } from "./host/host.js";
import { nodeHost } from "./node/host.js";

installHost(nodeHost);

export * from "./api.js";
