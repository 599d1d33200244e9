import type { z } from 'zod';
import { storable } from '@contract/text';
import { offFormat } from '../problems';

/** Takes off the tags or the fence that some models put around a whole answer. */
export function unwrapped(answer: string, input = ''): string {
  const text = answer
    .trim()
    .replace(/^<material>|<\/material>$/g, '')
    .trim();
  const inner = /^(`{3,})(?:markdown|md|text)?\n([^]*)\n\1$/.exec(text);
  const isOneBlock = inner && (/^`+(markdown|md)\n/.test(text) || !inner[2]?.includes('```'));
  return isOneBlock && !/^(```|~~~)/.test(input.trim()) ? (inner[2] ?? '') : text;
}

/** Reads the JSON in an answer, also when words or a fence stand around it. */
export function jsonIn<Shape extends z.ZodType>(answer: string, brackets: '{}' | '[]', shape: Shape): z.output<Shape> {
  const json = answer.slice(answer.indexOf(brackets.charAt(0)), answer.lastIndexOf(brackets.charAt(1)) + 1);
  try {
    return shape.parse(
      JSON.parse(json, (_key, value: unknown) => (typeof value === 'string' ? storable(value) : value)),
    );
  } catch {
    throw offFormat();
  }
}
