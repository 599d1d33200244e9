import { readFileSync } from 'node:fs';
import { satisfies } from 'semver';
import { expect, test } from 'vitest';

test('every package supports the oldest Node that the portal does', () => {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const oldest = `${packages[''].engines.node.slice(2)}.0`;
  const unfit = Object.keys(packages).filter((path) => !satisfies(oldest, packages[path].engines?.node ?? '*'));
  expect(unfit).toEqual([]);
});
