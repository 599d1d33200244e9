#!/usr/bin/env node
import { USAGE } from './usage';

const FOR_TESTERS = ['note', 'upload', 'scan', 'log', 'findings', 'report', 'sync'];

const [name, ...args] = process.argv.slice(2);
// What follows `--` is another program's.
const ownWords = [name, ...args.slice(0, args.includes('--') ? args.indexOf('--') : undefined)];

if (!name || ownWords.includes('--help') || ownWords.includes('-h')) console.log(USAGE);
else if (FOR_TESTERS.includes(name)) process.exitCode = await (await import('./tester')).runForTester(name, args);
else process.exit(await (await import('./operate')).operate(name, args));
