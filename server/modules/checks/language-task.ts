import type { ChildTask } from '../../platform/children';
import type { LanguageFault } from '../../schema/desk';

/** The faults of each text, for as many of the first ones as fit into the time. */
export const languageTask: ChildTask<{ texts: string[]; milliseconds: number }, LanguageFault[][]> = {
  entry: 'modules/checks/language.child',
};
