import { z } from 'zod';
import { defineCalls } from '../call';
import { FRAMEWORK_KEYS, FRAMEWORKS, isControl } from '../controls';

const FORMS = FRAMEWORK_KEYS.map((key) => `${key}:${FRAMEWORKS[key].example}`).join(', ');
const Controls = z.array(z.string().max(30).refine(isControl, `Write each as one of ${FORMS}.`)).max(100);
const mapping = { controls: z.array(z.string()), suggested: z.array(z.string()) };

export const controlCalls = defineCalls({
  'GET /findings/controls': {
    summary: 'The controls that the caller’s findings are mapped to',
    reply: { controls: mapping.controls },
  },
  'GET /findings/:id/controls': {
    summary: 'Its confirmed controls, and for the team those that its CWEs suggest',
    reply: mapping,
  },
  'POST /findings/:id/controls': {
    summary: 'Confirm its controls',
    body: z.object({ controls: Controls }),
    reply: mapping,
  },
  'GET /assessments/:id/evidence': { summary: 'One zip file for an auditor', reply: 'raw' },
});

declare module '../api' {
  interface Declared {
    controlCalls: typeof controlCalls;
  }
}
