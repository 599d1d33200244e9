import { defineRecords } from '../resource/records';
import { TEAM } from '../roles';
import { DictionaryWord } from '../schemas/desk';

export const WRITERS = [...TEAM, 'proofreader'] as const;

export const wordRecords = defineRecords('words', {
  readers: WRITERS,
  views: [DictionaryWord],
  only: 'lists',
  sort: ['word'],
});

declare module '../api' {
  interface Declared {
    wordRecords: typeof wordRecords.calls;
  }
}
