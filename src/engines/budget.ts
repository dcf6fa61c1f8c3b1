/** Counts an engine's nodes, and grants them a few at a time so that a search can be stopped. */
export class Budget {
  nodes = 0;
  /** The count at which the search must stop. */
  limit = 0;
  /** The time, by `performance.now()`, at which it must stop. */
  deadline = Infinity;

  /** @param mayContinue asked between grants, with the count so far */
  constructor(private readonly mayContinue: (nodes: number) => boolean = () => true) {}

  /** Whether the time is up or a stop has come, whatever nodes are left. */
  get isInterrupted(): boolean {
    return !this.mayContinue(this.nodes) || (this.deadline < Infinity && performance.now() >= this.deadline);
  }

  /** How many of `wanted` nodes the engine may visit before it asks again; 0 stops it. */
  grant(wanted: number): number {
    if (this.nodes >= this.limit || this.isInterrupted) return 0;
    const granted = Math.min(wanted, Math.ceil(this.limit - this.nodes));
    this.nodes += granted;
    return granted;
  }

  refund(unused: number): void {
    this.nodes -= unused;
  }
}
