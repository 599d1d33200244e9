import fc from 'fast-check';

const { FUZZ_TIMES = '1', FUZZ_SEED = '20261231' } = process.env;

/** Checks a property on so many seeded inputs. `npm run fuzz` multiplies them, and takes a new seed each time. */
export function fuzz<Input>(runs: number, inputs: fc.Arbitrary<Input>, check: (input: Input) => unknown) {
  return fc.assert(
    fc.asyncProperty(inputs, async (input) => void (await check(input))),
    { seed: Number(FUZZ_SEED), numRuns: runs * Number(FUZZ_TIMES), includeErrorInReport: true },
  );
}

/** Some of these parts, in any order. */
export const soupOf = (parts: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...parts), { maxLength, size: 'max' }).map((each) => each.join(''));
