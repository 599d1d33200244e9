/** Where the key for one record and for a list are not the path without and with its last letter. */
const IRREGULAR = {
  actionitems: ['actionItem', 'actionItems'],
  activities: ['activity', 'activities'],
  aicalls: ['aiCall', 'aiCalls'],
  aiconsents: ['aiConsent', 'aiConsents'],
  auditentries: ['auditEntry', 'auditEntries'],
  deliveries: ['delivery', 'deliveries'],
  findingfields: ['findingField', 'findingFields'],
  findingtemplates: ['template', 'findingTemplates'],
  gone: ['observation', 'observations'],
  keptdocuments: ['keptDocument', 'keptDocuments'],
  logentries: ['logEntry', 'logEntries'],
  notebook: ['branch', 'branches'],
  reportdesigns: ['reportDesign', 'reportDesigns'],
  reportfonts: ['reportFont', 'reportFonts'],
  reporttypes: ['reportType', 'reportTypes'],
  statusupdates: ['statusUpdate', 'statusUpdates'],
  costrates: ['costRate', 'costRates'],
  timeentries: ['entry', 'entries'],
} as const;

export type ReplyKeys<Path extends string> = Path extends keyof typeof IRREGULAR
  ? (typeof IRREGULAR)[Path]
  : readonly [one: Path extends `${infer One}s` ? One : string, many: Path];

/** The fields of a reply that hold one record, and a list, of the resource at this path. */
export function replyKeys<Path extends string>(path: Path): ReplyKeys<Path> {
  return (Reflect.get(IRREGULAR, path) ?? [path.slice(0, -1), path]) as ReplyKeys<Path>;
}
