import { z } from 'zod';

export function bareType(type: z.core.$ZodType | undefined): z.ZodType {
  return type instanceof z.ZodNullable || type instanceof z.ZodOptional ? bareType(type.unwrap()) : (type as z.ZodType);
}

/** The schema that any audience's record satisfies: the widest view, with what others lack made optional. */
export function anyView([narrowest, ...wider]: readonly z.ZodObject[]): z.ZodObject {
  const widest = wider.at(-1);
  if (!narrowest || !widest) return narrowest as z.ZodObject;
  const fields = Object.entries(widest.shape as Record<string, z.ZodType>).map(([name, type]) => {
    const narrow = narrowest.shape[name] as z.ZodType | undefined;
    if (!narrow) return [name, type.optional()];
    const isRows = type instanceof z.ZodArray && narrow instanceof z.ZodArray && type.element !== narrow.element;
    return [name, isRows ? z.array(anyView([narrow.element, type.element] as z.ZodObject[])) : type];
  });
  return z.object(Object.fromEntries(fields) as z.ZodRawShape);
}
