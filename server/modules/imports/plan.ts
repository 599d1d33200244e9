import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import type { z } from 'zod';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { inPlainWords } from '@contract/plain-words';
import type { ImportPreview, ImportSummary } from '@contract/records/imports';
import { SEVERITY_LABELS } from '@contract/severity';
import { folded, storable } from '@contract/text';
import { UnreadableFile } from '../../platform/unreadable';
import {
  mapTexts,
  MOVED_FILE,
  MovedChecklist,
  MovedProject,
  MovedTemplate,
  movedUrl,
  type Line,
  type MovedField,
} from './items';

const TEMPLATES_SHOWN = 20;
const MOST_FIELDS = 200;
const MOST_RATINGS = 50;

/** Where a format puts what it reads. */
export interface Plan {
  template(template: z.input<typeof MovedTemplate>): Promise<void>;
  project(project: z.input<typeof MovedProject>): Promise<void>;
  checklist(checklist: z.input<typeof MovedChecklist>): Promise<void>;
  /** Gives the address by which a text shows it. */
  file(content: Buffer | { path: string }, name: string): string;
  /** Gives the key under which a finding or template holds this field's value. */
  field(field: Pick<MovedField, 'label' | 'type'> & Partial<MovedField>): string;
  /** Tells of one thing that does not come along. `what` names its kind, in the plural. */
  lose(what: string): void;
}

async function asImage(bytes: Buffer): Promise<{ bytes: Buffer; contentType: string } | undefined> {
  const { default: sharp } = await import('sharp');
  try {
    const image = sharp(bytes, { limitInputPixels: LIMITS.imagePixels, failOn: 'error' }).autoOrient();
    const isPhoto = (await image.metadata()).format === 'jpeg';
    const written = isPhoto ? image.jpeg({ quality: 92, chromaSubsampling: '4:4:4' }) : image.png();
    return { bytes: await written.toBuffer(), contentType: isPhoto ? 'image/jpeg' : 'image/png' };
  } catch {
    return undefined;
  }
}

function keyFor(label: string, taken: Set<string>): string {
  const words = folded(label).match(/[a-z0-9]+/g) ?? [];
  const joined = words.map((word, index) => (index > 0 ? word.charAt(0).toUpperCase() + word.slice(1) : word)).join('');
  const stem = (/^[a-z]/.test(joined) ? joined : `field${joined}`).slice(0, 34);
  let key = stem;
  for (let count = 2; taken.has(key); count += 1) key = `${stem}${count}`;
  return key;
}

export function createPlan(
  path: string,
): Plan & { finish(): { summary: ImportSummary; preview: ImportPreview }; close(): void } {
  const output = openSync(path, 'w');
  const write = (line: Line): unknown => writeSync(output, `${JSON.stringify(line)}\n`);
  const summary = { templates: 0, projects: 0, findings: 0, images: 0, steps: 0 };
  const contents: ImportPreview['contents'] = [];
  const [fields, losses, ratings] = [new Map<string, MovedField>(), new Map<string, number>(), new Set<string>()];
  const waiting = new Map<string, { content: Buffer | { path: string }; name: string }>();
  const notImages = new Set<string>();
  const [seen, bytesOf] = [
    new Set<string>(),
    (content: Buffer | { path: string }): Buffer => ('path' in content ? readFileSync(content.path) : content),
  ];
  const lose = (what: string): void => void losses.set(what, (losses.get(what) ?? 0) + 1);

  async function writeFiles(): Promise<void> {
    for (const [key, { content, name }] of waiting) {
      const bytes = bytesOf(content);
      const image = await asImage(bytes);
      if (image) summary.images += 1;
      else notImages.add(key);
      const { contentType = 'application/octet-stream', bytes: kept = bytes } = image ?? {};
      write({ kind: 'file', key, name: storable(name).slice(-200), contentType, base64: kept.toString('base64') });
    }
    waiting.clear();
  }

  function withoutBroken(text: string): string {
    if (!text.includes('](moved:')) return storable(text);
    return storable(text).replace(/!\[((?:\\.|[^\\[\]])*)\]\((moved:\w+)\)/g, (all, caption: string, url: string) => {
      if (!notImages.has(url.replace(MOVED_FILE, '$1'))) return all;
      lose(t('images that are damaged, or of a kind that cannot be shown'));
      return t('*Image not imported{caption}*', { caption: caption && `: ${caption}` });
    });
  }

  async function checked<Schema extends z.ZodType>(
    schema: Schema,
    input: z.input<Schema>,
    name: unknown,
  ): Promise<z.output<Schema>> {
    await writeFiles();
    const { data, error } = schema.safeParse(mapTexts(input, withoutBroken), { error: inPlainWords });
    const [issue] = error?.issues ?? [];
    if (issue) throw new UnreadableFile(`“${String(name).slice(0, 80)}”, ${issue.path.join('.')}: ${issue.message}`);
    return data as z.output<Schema>;
  }

  function noteRating({ severity, rating }: Pick<MovedTemplate, 'severity' | 'rating'>): void {
    if (!severity && ratings.add(rating).size > MOST_RATINGS)
      throw new UnreadableFile(
        t('More than {ratings} different ratings are no severity, such as “{rating}”. Check that column.', {
          ratings: MOST_RATINGS,
          rating,
        }),
      );
  }

  return {
    lose,
    file(content, name) {
      const key = createHash('sha256').update(bytesOf(content)).digest('hex');
      if (!seen.has(key)) waiting.set(key, { content, name });
      seen.add(key);
      return movedUrl(key);
    },
    field({ label: typed, type, choices = [], internal = false, retired = false, key }) {
      const label = storable(typed).trim().slice(0, 66) || t('Unnamed');
      const same = JSON.stringify([label.toLowerCase(), type, internal]);
      const known = fields.get(same);
      if (known) return known.key;
      if (fields.size >= MOST_FIELDS)
        throw new UnreadableFile(t('This file has more than {fields} different fields.', { fields: MOST_FIELDS }));
      const taken = new Set([...fields.values()].map((each) => each.key));
      const field = {
        key: key && !taken.has(key) ? key : keyFor(label, taken),
        label,
        type,
        choices,
        internal,
        retired,
      };
      fields.set(same, field);
      write({ kind: 'field', field });
      return field.key;
    },
    async template(input) {
      if (!input.title.trim()) return lose(t('entries that have no title'));
      const template = await checked(MovedTemplate, input, input.title);
      noteRating(template);
      const languages = [template.language, ...Object.keys(template.translations)].filter(Boolean).join(', ');
      const detail = [
        template.severity ? SEVERITY_LABELS[template.severity] : template.rating || t('Unrated'),
        languages,
      ];
      if (++summary.templates <= TEMPLATES_SHOWN)
        contents.push({ name: template.title, detail: detail.filter(Boolean).join(' · ') });
      write(template);
    },
    async project(input) {
      const project = await checked(MovedProject, input, input.name);
      const findings = project.assessments.flatMap((each) => each.findings);
      findings.forEach(noteRating);
      summary.projects += 1;
      summary.findings += findings.length;
      const startsOn = project.assessments[0]?.startsOn;
      const detail = [
        project.customerName,
        t('{count, plural, one {# finding} other {# findings}}', { count: findings.length }),
        startsOn && formatDate(startsOn),
      ];
      contents.push({ name: project.name, detail: detail.filter(Boolean).join(' · ') });
      write(project);
    },
    async checklist(input) {
      const checklist = await checked(MovedChecklist, input, input.name);
      summary.steps += checklist.steps.length;
      contents.push({
        name: checklist.name,
        detail: t('{count, plural, one {# step} other {# steps}}', { count: checklist.steps.length }),
      });
      write(checklist);
    },
    finish: () => ({
      summary,
      preview: {
        contents: contents.slice(0, 500),
        fields: [...fields.values()].map(({ label, internal }) => (internal ? `${label} (internal)` : label)),
        losses: [...losses].map(([what, count]) => `${what.charAt(0).toUpperCase()}${what.slice(1)}: ${count}`),
        unclearSeverities: [...ratings],
      },
    }),
    close: () => closeSync(output),
  };
}
