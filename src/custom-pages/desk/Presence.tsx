import { useEffect, useState, type ReactElement } from 'react';
import type { Reference } from '@contract/schemas/common';
import { listOf } from '@contract/text';
import { api } from '../../dataProvider/http';
import { StatusChip } from '../../ui/StatusChip';

const EVERY_MS = 6000;

/** Who else has the record at `path` open. */
export function Presence({ path }: { path: string }): ReactElement {
  const [people, setPeople] = useState<Reference[]>([]);
  useEffect(() => {
    const announce = (): void =>
      void api.post<{ people: Reference[] }>(`${path}/presence`).then(
        (reply) => setPeople(reply.people),
        () => setPeople([]),
      );
    announce();
    const timer = setInterval(() => document.hidden || announce(), EVERY_MS);
    return () => clearInterval(timer);
  }, [path]);
  return (
    <span role="status">
      {people.length > 0 && <StatusChip tone="info" label={`Also here: ${listOf(people.map(({ name }) => name))}`} />}
    </span>
  );
}
