import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import { startSpeaking } from './dataProvider/messages';

void startSpeaking().then(() => import('./app/start'));
