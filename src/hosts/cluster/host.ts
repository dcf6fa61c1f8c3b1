import type { ClusterHost } from "../../solver/session/host.js";
import { Cluster } from "./cluster.js";
import { serve } from "./serve.js";

export const clusterHost: ClusterHost = { connect: Cluster.open, serve };
