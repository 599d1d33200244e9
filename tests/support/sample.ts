import { randomUUID } from 'node:crypto';
import { z } from 'zod';

const FORMATS: Record<string, () => string> = {
  guid: randomUUID,
  date: () => '2026-01-05',
  datetime: () => '2026-01-05T09:00:00.000Z',
};

/** The least that satisfies one of the contract's schemas, so that a test states only what matters to it. */
export function sampleOf(schema: any, name = ''): any {
  if (schema instanceof z.ZodNullable) return null;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return sampleOf(schema.unwrap(), name);
  if (schema instanceof z.ZodPrefault) return schema.parse(undefined);
  if (schema instanceof z.ZodObject)
    return Object.fromEntries(Object.entries(schema.shape).map(([key, type]) => [key, sampleOf(type, key)]));
  if (schema instanceof z.ZodRecord) {
    const keys: string[] = (schema.keyType as any).options ?? [];
    return Object.fromEntries(keys.map((key) => [key, sampleOf(schema.valueType)]));
  }
  if (schema instanceof z.ZodArray) return [];
  if (schema instanceof z.ZodEnum) return schema.options[0];
  if (schema instanceof z.ZodUnion) return sampleOf(schema.options[0]);
  if (schema instanceof z.ZodLiteral) return schema.value;
  if (schema instanceof z.ZodBoolean) return false;
  if (schema instanceof z.ZodNumber) return 1;
  return FORMATS[schema.format]?.() ?? { name: 'Sample', currency: 'USD', month: '2026-01' }[name] ?? '';
}
