export const EXIT = { refused: 1, usage: 2, signIn: 3, conflict: 4, unreachable: 75 } as const;

export class Failure extends Error {
  constructor(
    readonly kind: keyof typeof EXIT,
    message: string,
  ) {
    super(message);
  }
}
