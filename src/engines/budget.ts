/** How much a search may spend. What is not given has no limit. */
export interface Limits {
  readonly nodes?: number;
  readonly milliseconds?: number;
}

/** Counts one thread's nodes against its limits, and grants them a few at a time so that a search can be stopped. */
export class Budget {
  readonly limit: number;
  private readonly milliseconds: number;
  private readonly start: number;
  private spent = 0;

  /** @param source the budget that this is a part of, or what to ask between grants, with the count so far */
  constructor(
    { nodes = Infinity, milliseconds = Infinity }: Limits = {},
    private readonly source: Budget | ((nodes: number) => boolean) = () => true,
  ) {
    this.limit = nodes;
    this.milliseconds = milliseconds;
    this.start = milliseconds < Infinity ? performance.now() : 0;
  }

  get nodes(): number {
    return this.spent;
  }

  /** How much of the tighter limit has gone. */
  get shareUsed(): number {
    return Math.max(
      this.spent / this.limit,
      this.milliseconds < Infinity ? (performance.now() - this.start) / this.milliseconds : 0,
    );
  }

  /** Whether the time is up or a stop has come, whatever nodes are left. */
  get isInterrupted(): boolean {
    const { source } = this;
    return this.isLate || (source instanceof Budget ? source.isInterrupted : !source(this.spent));
  }

  get isSpent(): boolean {
    return this.spent >= this.limit || this.isInterrupted;
  }

  /** A smaller budget, whose nodes count in this one too. */
  part(limits: Limits): Budget {
    return new Budget(limits, this);
  }

  share(share: number): Budget {
    return this.part({ nodes: Math.floor(this.limit * share), milliseconds: this.milliseconds * share });
  }

  /** How many of `wanted` nodes the engine may visit before it asks again; 0 stops it. */
  grant(wanted: number): number {
    const { source } = this;
    if (this.spent >= this.limit || this.isLate) return 0;
    const most = Math.min(wanted, Math.ceil(this.limit - this.spent));
    let granted = 0;
    if (source instanceof Budget) granted = source.grant(most);
    else if (source(this.spent)) granted = most;
    this.spent += granted;
    return granted;
  }

  refund(unused: number): void {
    this.spent -= unused;
    if (this.source instanceof Budget) this.source.refund(unused);
  }

  private get isLate(): boolean {
    return this.milliseconds < Infinity && performance.now() >= this.start + this.milliseconds;
  }
}

/** With this, `Engine.search` tells only what is known already. */
export const NO_NODES = new Budget({ nodes: 0 });
