import { API } from './api';
import { CLOUD } from './cloud';
import { CLOUD_WORKLOADS } from './cloud-workloads';
import { DIRECTORY } from './directory';
import { INTERNAL } from './internal';
import { LLM } from './llm';
import { MOBILE } from './mobile';
import { NETWORK } from './network';
import { WEB } from './web';
import { WEB_ACCOUNTS } from './web-accounts';
import { WEB_INPUT } from './web-input';

/** Every firm has had these, so one that is missing was deleted or renamed, and is not offered again. */
export const FIRST_TEMPLATES = [...WEB, ...API, ...NETWORK, ...CLOUD];

export const LATER_TEMPLATES = [WEB_INPUT, WEB_ACCOUNTS, INTERNAL, DIRECTORY, MOBILE, CLOUD_WORKLOADS, LLM].flat();
