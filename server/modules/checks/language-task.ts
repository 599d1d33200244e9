import type { ChildTask } from '../../platform/children';
import type { LanguageFault } from '../../schema/desk';

export interface Speller {
  /** The paths of a Hunspell dictionary, or for English the dialect. */
  dictionary: { aff: string; dic: string } | 'en-US' | 'en-GB';
}

/** The faults of each text, for as many of the first ones as fit into the time. */
export const languageTask: ChildTask<Speller & { texts: string[]; milliseconds: number }, LanguageFault[][]> = {
  entry: 'modules/checks/language.child',
};
