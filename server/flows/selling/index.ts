import { cancelFlow } from './cancel-sold-work';
import { convertFlow } from './convert-quote';
import { quoteRequestFlow } from './quote-request';

export default [cancelFlow, convertFlow, quoteRequestFlow];
