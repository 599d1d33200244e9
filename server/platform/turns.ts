interface Waiting {
  owner: string;
  isLong: boolean;
  begin(): void;
}

/** Gives the function that ends the turn. */
export type TakeTurn = (owner: string, isLong: boolean) => Promise<() => void>;

/** Shares out a number of places. One is kept from long work, and the owner who has waited longest since their last turn goes next. */
export function createTurns(places: number): TakeTurn {
  const [waiting, running] = [new Set<Waiting>(), new Set<Waiting>()];
  /** In the order of their last turns. */
  const served = new Set<string>();

  function advance(): void {
    while (running.size < places) {
      const takesLong = [...running].filter(({ isLong }) => isLong).length < places - 1;
      const order = [...served];
      const [next] = [...waiting]
        .filter(({ isLong }) => takesLong || !isLong)
        .toSorted((a, b) => order.indexOf(a.owner) - order.indexOf(b.owner));
      if (!next) break;
      waiting.delete(next);
      running.add(next);
      served.delete(next.owner);
      served.add(next.owner);
      next.begin();
    }
    if (running.size === 0) served.clear();
  }

  return (owner, isLong) =>
    new Promise((resolve) => {
      function end(): void {
        running.delete(turn);
        advance();
      }
      const turn: Waiting = { owner, isLong, begin: () => resolve(end) };
      waiting.add(turn);
      advance();
    });
}
