import type { LibraryStep } from '@contract/records/checklists';

export interface StarterChecklist {
  name: string;
  credit: string;
  steps: LibraryStep[];
}

/** Each line of a group is `id | title | guidance`. */
export function checklistOf(name: string, credit: string, groups: Record<string, string[]>): StarterChecklist {
  const steps = Object.entries(groups).flatMap(([group, lines]) =>
    lines.map((line) => {
      const [code = '', title = '', guidance = ''] = line.split(' | ');
      return { code, group, title, guidance, level: null };
    }),
  );
  return { name, credit, steps };
}
