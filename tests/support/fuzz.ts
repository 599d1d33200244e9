import fc from 'fast-check';

/** How many inputs a property gets, and from which seed. `npm run fuzz` multiplies them, and takes a new seed each time. */
export const seeded = (seed: number, runs: number) => ({
  seed: Number(process.env.FUZZ_SEED ?? seed),
  numRuns: runs * Number(process.env.FUZZ_TIMES ?? 1),
});

export function fuzz<Input>(runs: number, inputs: fc.Arbitrary<Input>, check: (input: Input) => unknown) {
  return fc.assert(
    fc.asyncProperty(inputs, async (input) => void (await check(input))),
    { ...seeded(20261231, runs), includeErrorInReport: true },
  );
}

/** Some of these parts, in any order. */
export const soupOf = (parts: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...parts), { maxLength, size: 'max' }).map((each) => each.join(''));

const SPLINTERS = [
  '',
  '"',
  '<',
  '>',
  '{',
  '[',
  ']',
  ',',
  ':',
  '\n',
  '\0',
  'null',
  '-1',
  '1e999',
  '&',
  '\\',
  '__proto__',
  '*a',
];

/** A file with a few stretches cut out or swapped. */
export const damaged = (whole: Uint8Array) =>
  fc
    .array(fc.tuple(fc.noBias(fc.nat(whole.length)), fc.nat(12), fc.constantFrom(...SPLINTERS)), {
      minLength: 1,
      maxLength: 3,
    })
    .map((edits) =>
      edits.reduce(
        (bytes, [at, length, piece]) =>
          Buffer.concat([bytes.subarray(0, at), Buffer.from(piece), bytes.subarray(at + length)]),
        Buffer.from(whole),
      ),
    );
