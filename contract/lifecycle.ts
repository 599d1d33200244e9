import { localized } from './i18n';
import { actsAs, type Role, type RoleHolder } from './roles';

export interface Move<State extends string> {
  from: readonly State[];
  /** Absent for an action that leaves the state as it is. */
  to?: State;
  /** Empty for a move that only the clock makes. */
  who: readonly Role[];
  /** Completes "so it cannot be …". */
  done: string;
}

export interface Lifecycle<State extends string, Name extends string> {
  noun: string;
  moves: Record<Name, Move<State>>;
  /** The moves that this person can make from this state: a record's `can`. */
  open(state: State, mover: RoleHolder): Name[];
}

export function defineLifecycle<State extends string, Name extends string>(
  noun: string,
  _states: readonly State[],
  declare: () => Record<Name, Move<NoInfer<State>>>,
): Lifecycle<State, Name> {
  const moves = localized(declare);
  const names = Object.keys(moves) as Name[];
  return {
    noun,
    moves,
    open: (state, mover) =>
      names.filter((name) => moves[name].from.includes(state) && actsAs(mover, ...moves[name].who)),
  };
}
