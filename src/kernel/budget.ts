// Counts the work, and asks the host for leave to go on.

/** How many more nodes the search may visit before it asks again; 0 stops it. */
declare function grantNodes(): i32;

export let nodes: u64 = 0;
let granted: u64 = 0;
let probes: u64 = 0;
let hits: u64 = 0;

/** Counts one node, unless the search must stop. */
export function admitNode(): bool {
  while (nodes >= granted) {
    const more = grantNodes();
    if (more === 0) return false;
    granted += <u64>more;
  }
  nodes++;
  return true;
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
