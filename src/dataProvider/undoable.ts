const watchers = new Set<(string | null)[]>();

export function noteWrite(batchId: string | null): void {
  for (const writes of watchers) writes.push(batchId);
}

/** Runs a task. If it made one write, and the server can undo that, it gives the id by which to ask. */
export async function batchOf(task: () => Promise<unknown>): Promise<string | undefined> {
  const writes: (string | null)[] = [];
  watchers.add(writes);
  await task().finally(() => watchers.delete(writes));
  return (writes.length === 1 && writes[0]) || undefined;
}
