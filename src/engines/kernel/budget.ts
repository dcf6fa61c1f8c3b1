// Counts the work, and asks the host for leave to go on.

/** How many more nodes the search may visit before it asks again; 0 stops it. */
declare function grantNodes(): i32;

export let nodes: u64 = 0;
let granted: u64 = 0;
/** A search also stops here, though the host would let it go on. */
let ceiling: u64 = u64.MAX_VALUE;
/** Whether the host refused the last request for nodes. */
export let isStopped: bool = false;
let probes: u64 = 0;
let hits: u64 = 0;

/** Counts one node, unless the search must stop. */
export function admitNode(): bool {
  if (nodes >= ceiling) return false;
  while (nodes >= granted) {
    const more = grantNodes();
    isStopped = more === 0;
    if (isStopped) return false;
    granted += <u64>more;
  }
  nodes++;
  return true;
}

/** Returns the cap that was in force, which still holds. */
export function capNodes(more: u64): u64 {
  const outer = ceiling;
  ceiling = min<u64>(outer, nodes + more);
  return outer;
}

/** Goes back to the outer cap, and says whether only the inner one had been reached. */
export function liftCap(outer: u64): bool {
  const wasReached = nodes >= ceiling && nodes < outer;
  ceiling = outer;
  return wasReached;
}

/** Gives back what is left of the last grant. */
export function returnNodes(): i32 {
  const unused = <i32>(granted - nodes);
  granted = nodes;
  return unused;
}

export function countProbe(hit: bool): void {
  probes++;
  hits += u64(hit);
}

export function tableProbes(): f64 {
  return <f64>probes;
}

export function tableHits(): f64 {
  return <f64>hits;
}

/** Training grants its own nodes, since its host grants none. */
export function limitNodes(more: i32): void {
  granted = nodes + <u64>more;
}
