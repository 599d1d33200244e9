import { API_FINDINGS } from './api';
import { INFRASTRUCTURE_FINDINGS } from './infrastructure';
import { WEB_FINDINGS } from './web';

export type { SampleFinding } from './sample';

export const FINDINGS = { ...WEB_FINDINGS, ...API_FINDINGS, ...INFRASTRUCTURE_FINDINGS };
export type FindingKey = keyof typeof FINDINGS;
