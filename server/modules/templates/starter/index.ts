import { API } from './api';
import { CLOUD } from './cloud';
import { NETWORK } from './network';
import { WEB } from './web';

export const STARTER_TEMPLATES = [...WEB, ...API, ...NETWORK, ...CLOUD];
