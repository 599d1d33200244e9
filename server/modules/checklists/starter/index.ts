import { API } from './api';
import { CLOUD } from './cloud';
import { INTERNAL } from './internal';
import { LLM } from './llm';
import { MOBILE } from './mobile';
import { WEB } from './web';

export const STARTER_CHECKLISTS = [WEB, API, MOBILE, INTERNAL, CLOUD, LLM];
