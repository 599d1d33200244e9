import { scorePassword } from '@contract/password-strength';
import { serveTask } from '../../platform/children';
import { strengthTask } from './strength-task';

serveTask(strengthTask, ({ password, ownWords }) => Promise.resolve(scorePassword(password, ownWords)));
