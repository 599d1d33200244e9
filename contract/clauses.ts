import type { Clause } from './schemas/clauses';

type Usable = Pick<Clause, 'id' | 'vendorId' | 'kind' | 'name' | 'text' | 'isDefault'>;

/** What a seller's new quote starts with: its own defaults of each kind or, where it has none, the firm's. */
export function defaultStatement(
  usable: Usable[],
  sellerId: string,
): { deliverables: string; assumptions: string; legalTermsId: string | null } {
  function defaultsOf(kind: Clause['kind']): Usable[] {
    const all = usable.filter((clause) => clause.kind === kind && clause.isDefault);
    const own = all.filter(({ vendorId }) => vendorId === sellerId);
    return (own.length > 0 ? own : all).toSorted((a, b) => a.name.localeCompare(b.name));
  }
  const textOf = (kind: Clause['kind']): string =>
    defaultsOf(kind)
      .map(({ text }) => text)
      .join('\n\n');
  return {
    deliverables: textOf('deliverables'),
    assumptions: textOf('assumptions'),
    legalTermsId: defaultsOf('terms')[0]?.id ?? null,
  };
}
