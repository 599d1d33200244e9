import { t } from '@contract/i18n';
import { listAt, textAt } from '../../../platform/loose-json';
import { UnreadableFile } from '../../../platform/unreadable';
import { htmlAsText } from './format';
import type { JsonFormat } from './json';

const LISTS = { high: 'high', warning: 'medium', info: 'info', hotspot: 'info' } as const;

export const mobsfJson: JsonFormat = {
  format: 'mobsf-json',
  tool: 'mobsf',
  keys: { object: ['app_type', 'appsec'] },
  async read(file, sink) {
    // Its other sections repeat these entries.
    let scorecard: unknown;
    await file.walk({ '$.appsec': (value) => (scorecard = value) });
    if (!scorecard)
      throw new UnreadableFile(t('This MobSF report has no scorecard. Scan the app again with MobSF 3.5 or later.'));
    const target = textAt(scorecard, 'app_name') || textAt(scorecard, 'file_name');
    sink.covered(target);
    for (const [list, severity] of Object.entries(LISTS)) {
      for (const entry of listAt(scorecard, list)) {
        const title = htmlAsText(textAt(entry, 'title'));
        const ruleId = `${textAt(entry, 'section')}: ${title}`;
        sink.observation({ target, place: target, ruleId, title, severity, description: textAt(entry, 'description') });
      }
    }
  },
};
