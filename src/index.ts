// The package in Node.

import { nodeHost } from "./hosts/node/host.js";
import { installHost } from "./solver/session/host.js";

installHost(nodeHost);

export * from "./api.js";
